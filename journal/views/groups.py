"""Who is in a journal, and how they get in."""

from typing import cast

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from journal import access
from journal.addresses import shareable_url
from journal.corrections import merging
from journal.forms.groups import GroupForm, JoinForm
from journal.models import Group, Link, Player, User
from journal.models.changes import ChangeError
from journal.models.groups import LastOwnerError
from journal.sso import identities
from journal.sso.configuration import provider_name
from journal.views import sso
from journal.views.accounts import link_spent, sign_in
from journal.views.changes import announce_change
from journal.views.common import edit, form_data, get_or_post, offer_undo, redirect_if_merged


@require_safe
def group_detail(request: HttpRequest, uid: str) -> HttpResponse:
    own = access.membership_in(request, uid)
    links = own.group.links.usable()
    invite = links.filter(kind=Link.Kind.INVITE).first() if own.is_owner else None
    signin_links = links.filter(kind=Link.Kind.SIGNIN, made_by=own.user_id)
    recaps = own.group.every_link().usable().filter(kind=Link.Kind.RECAP, night__deleted_at=None)
    view_links = links.filter(kind=Link.Kind.VIEW, view__deleted_at=None)
    context = {
        "own": own,
        "group": own.group,
        "members": own.group.memberships.select_related("user", "player").order_by("pk"),
        "departures": own.group.departures.select_related("user").order_by("-at"),
        "recaps": recaps.select_related("night", "place", "made_by").order_by("-night__date"),
        "view_links": view_links.select_related("view", "made_by").order_by("-pk"),
        "invite": invite,
        "signin_links": [
            (link, shareable_url(request, link.path))
            for link in signin_links
            if access.signin_link_works(link)
        ],
        "invite_url": invite and shareable_url(request, invite.path),
    }
    return render(request, "journal/groups/detail.html", context)


@get_or_post
def group_add(request: HttpRequest) -> HttpResponse:
    current = access.memberships(request).first()
    time_zone = current.group.time_zone if current else "UTC"
    form = GroupForm(form_data(request), initial={"name": "", "time_zone": time_zone})
    if not form.is_valid():
        return render(request, "journal/groups/add.html", {"form": form})
    form.save().admit(cast(User, request.user), is_owner=True)
    access.switch_to(request, form.instance)
    return redirect("home")


@get_or_post
def group_edit(request: HttpRequest, uid: str) -> HttpResponse:
    form = GroupForm(form_data(request), instance=access.owned_group(request, uid))
    return edit(request, form, "forms/edit.html")


@require_POST
def group_switch(request: HttpRequest, uid: str) -> HttpResponse:
    access.switch_to(request, access.membership_in(request, uid).group)
    return redirect("home")


@require_POST
def group_invite(request: HttpRequest, uid: str) -> HttpResponse:
    group = access.owned_group(request, uid)
    if "revoke" in request.POST:
        group.links.filter(kind=Link.Kind.INVITE).revoke()
    else:
        Link.for_invite(group)
    return redirect(group)


@require_POST
def group_signin_link(request: HttpRequest, uid: str) -> HttpResponse:
    """An owner makes or revokes a link for a member who has forgotten their password."""
    group = access.owned_group(request, uid)
    owner = cast(User, request.user)
    name = request.POST.get("member")
    group.links.filter(kind=Link.Kind.SIGNIN, user__username=name).revoke()
    member = group.memberships.exclude(user=owner).filter(user__username=name).first()
    if "revoke" in request.POST:
        messages.success(request, _("The sign-in link is revoked."))
    elif not member:
        messages.error(request, _("Choose another member of this journal."))
    elif access.may_sign_in_as(owner, member.user):
        Link.for_forgotten_password(member.user, group, owner)
        return redirect(f"{group.get_absolute_url()}#passwords")
    else:
        words = _(
            "The account %(name)s is, or was, also in a journal that you do not own. "
            "Whoever runs the server can make their link."
        )
        messages.error(request, words % {"name": member.user})
    return redirect(group)


@require_POST
def group_member(request: HttpRequest, uid: str) -> HttpResponse:
    """An owner removes a member, or says whether that member is an owner too."""
    group = access.owned_group(request, uid)
    member = group.memberships.filter(user__username=request.POST.get("member")).first()
    try:
        if member and "remove" in request.POST:
            words = _(
                "Removed %(name)s, and revoked the invitation and the links that they shared. "
                "Guests at the table can play on."
            )
            departure = member.remove()
            undo_url = reverse("departure_undo", args=[departure.uid])
            offer_undo(request, words % {"name": member.user}, undo_url)
        elif member:
            member.set_owner("owner" in request.POST)
    except LastOwnerError as error:
        messages.error(request, str(error))
    is_still_a_member = access.memberships(request).filter(group=group).exists()
    return redirect(group if is_still_a_member else "account")


@require_POST
def group_leave(request: HttpRequest, uid: str) -> HttpResponse:
    own = access.membership_in(request, uid)
    try:
        departure = own.leave()
    except LastOwnerError as error:
        messages.error(request, str(error))
        return redirect(own.group)
    undo_url = reverse("departure_undo", args=[departure.uid])
    offer_undo(request, _("You have left %(journal)s.") % {"journal": own.group}, undo_url)
    return redirect("account")


@require_POST
def departure_undo(request: HttpRequest, uid: str) -> HttpResponse:
    departure = access.undoable_departure(request, uid)
    departure.undo()
    return redirect(departure.group)


@require_POST
def group_delete(request: HttpRequest, uid: str) -> HttpResponse:
    access.owned_group(request, uid).discard()
    return redirect("account")  # That page offers to restore it.


@require_POST
def group_restore(request: HttpRequest, uid: str) -> HttpResponse:
    group = access.restorable_group(request, uid)
    group.restore()
    return redirect(group)


@login_not_required
@get_or_post
def invite_link(request: HttpRequest, token: str) -> HttpResponse:
    link = access.link(Link.Kind.INVITE, token)
    if not link:
        return link_spent(request)
    group = cast(Group, link.group)
    user = request.user if isinstance(request.user, User) else None
    if access.memberships(request).filter(group=group):
        return redirect(group)
    provider, identity = provider_name(), None
    if provider and "sso" in request.GET and not user:
        identity = identities.held_for_newcomer(request, link)
        if not identity:
            return sso.lapsed(request, link.path)
    form = JoinForm(form_data(request), group, user, identity)
    if "player" in form.fields:
        form.fields["player"].widget.attrs["data-find"] = reverse("invite_names", args=[token])
    if not form.is_valid():
        context = {"form": form, "group": group, "provider": provider, "identity": identity}
        return render(request, "journal/groups/join.html", {**context, "token": token})
    try:
        response = sign_in(request, form.save(), "home")
    except IntegrityError:
        messages.error(request, _("Someone took that name or player just now. Choose another."))
        return redirect(request.get_full_path())
    identities.forget_newcomer(request)
    access.switch_to(request, group)
    return response


@require_POST
def player_claim(request: HttpRequest, uid: str) -> HttpResponse:
    player = access.find(request, Player, uid)
    if moved := redirect_if_merged(request, player, uid):
        return moved
    try:
        own = access.memberships(request).get(group=player.group)
        announce_change(request, merging.claim_player(own, player))
    except ChangeError as error:
        messages.error(request, str(error))
    return redirect(player)
