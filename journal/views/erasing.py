"""The questions before erasing for good: a deleted record or all of them, a journal, an account."""

from collections.abc import Mapping
from itertools import islice
from typing import Any, cast

from django.contrib import auth, messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from journal import access
from journal.corrections.erasing import journals, selection
from journal.corrections.erasing.records import erase_records
from journal.forms.accounts import CurrentPasswordForm
from journal.forms.erasing import asked_in, fields_for
from journal.language.locales import listed
from journal.language.sentences import Sentence, worded
from journal.models import (
    Challenge,
    Copy,
    Game,
    Group,
    KeptView,
    Night,
    Photo,
    Play,
    Rating,
    Season,
    User,
)
from journal.models.changes import ChangeError
from journal.models.fields import is_uid
from journal.views.common import form_data, get_or_post

_MOST_NAMED = 5


@get_or_post
def erase_deleted(request: HttpRequest, uid: str) -> HttpResponse:
    """It is about the record that the address names with `kind` and `id`, or else about all."""
    group = access.owned_group(request, uid)
    back = _list_of(request, group)
    subject = None
    if "kind" in request.GET and not (subject := _subject(request, group)):
        messages.warning(request, _("That is no longer in Deleted."))
        return redirect(back)
    if request.method != "POST":
        return _ask(request, group, subject, back)
    try:
        if erase_records(group, asked_in(request.POST, group), subject):
            messages.success(request, _("Erased for good."))
        else:
            messages.warning(request, _("Something has changed meanwhile, so nothing was erased."))
    except ChangeError as error:
        messages.error(request, str(error))
    return redirect(back)


def _subject(request: HttpRequest, group: Group) -> Any:
    if not (model := selection.kinds().get(request.GET["kind"])):
        raise Http404
    uid = request.GET.get("id", "")
    return selection.deleted_in(group, model).filter(uid=uid).first() if is_uid(uid) else None


def _list_of(request: HttpRequest, group: Group) -> str:
    """The address of the page that lists what is to be erased."""
    query = {"journal": group.uid} if access.viewed(request).has_others else {}
    if request.GET.get("kind") == "ownsheet":
        return reverse("sheets", query=query)
    return reverse("deleted", query={**query, "erase": "1"})


def _ask(request: HttpRequest, group: Group, subject: Any, back: str) -> HttpResponse:
    chosen = {type(subject): {subject.pk}} if subject else selection.everything_listed(group)
    erasure = selection.erasure_of(group, selection.with_contents(chosen))
    if not (erasure or erasure.needed_by):
        return redirect(back)
    counts = {model: len(pks) for model, pks in erasure.going.items()}
    counts[Rating] = len(selection.rows_among(Rating, "game", erasure.going[Game], "pk"))
    if subject:
        counts[type(subject)] -= 1
    context = {
        "subject": subject,
        "kind": request.GET.get("kind"),
        "can_erase": erasure.takes(subject) if subject else bool(erasure),
        "contents": _counted(counts),
        "covers": listed(Game.objects.filter(pk__in=erasure.covers.values())),
        "needed": [
            [model.objects.get(pk=pk) for model, pk in pair]
            for pair in islice(erasure.needed_by.items(), _MOST_NAMED)
        ],
        "fields": fields_for(erasure),
        "back": back,
    }
    return render(request, "journal/erasing/records.html", context)


@get_or_post
def erase_journal(request: HttpRequest, uid: str) -> HttpResponse:
    group, user = access.restorable_group(request, uid), cast(User, request.user)
    if group.deleted_at and request.method != "POST":
        context = {
            "group": group,
            "contents": _contents_of(group),
            "has_other_members": group.memberships.count() > 1,
            "succession": journals.succession_after(group, user),
            "back": reverse("account"),
        }
        return render(request, "journal/erasing/journal.html", context)
    try:
        if request.method == "POST" and journals.erase_journal(group, user):
            messages.success(request, _("Erased for good."))
        else:
            messages.warning(request, _("Something has changed meanwhile, so nothing was erased."))
    except ChangeError as error:
        messages.error(request, str(error))
    return redirect("account")


@get_or_post
def erase_account(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    form = CurrentPasswordForm(form_data(request), request)
    if form.is_valid():
        terms = request.POST.get("terms", "")
        try:
            if journals.erase_account(user, terms):
                return _signed_out(request)
            form.add_error(None, _("Something has changed meanwhile, so nothing was erased."))
        except ChangeError as error:
            form.add_error(None, str(error))
    farewell = journals.farewell_of(user)
    context = {
        "form": form,
        "farewell": farewell,
        "erased": [(group, _contents_of(group)) for group in farewell.erased],
        "left": listed(farewell.left),
        "next_hosts": listed(farewell.next_hosts),
        "back": reverse("account"),
    }
    return render(request, "journal/erasing/account.html", context)


def _signed_out(request: HttpRequest) -> HttpResponse:
    auth.logout(request)
    if User.objects.exists():
        messages.success(request, _("Your account is erased."))
    else:  # The link that set the server up is spent, and only a start makes another.
        words = _("Your account is erased. To set the server up afresh, start Tallynight again.")
        messages.success(request, words)
    response = redirect("signin")
    response["Clear-Site-Data"] = '"cache"'
    return response


def _contents_of(group: Group) -> str:
    return _counted({Play: group.plays.count(), Photo: group.photos.count()})


def _counted(counts: Mapping[Any, int]) -> str:
    """For example "3 plays and 1 photo"."""

    def of(model: Any) -> int:
        return counts.get(model, 0)

    phrases = (
        Sentence("%(count)s night", "%(count)s nights", count=of(Night)),
        Sentence("%(count)s play", "%(count)s plays", count=of(Play)),
        Sentence("%(count)s game", "%(count)s games", count=of(Game)),
        Sentence("%(count)s copy", "%(count)s copies", count=of(Copy)),
        Sentence("%(count)s rating", "%(count)s ratings", count=of(Rating)),
        Sentence("%(count)s challenge", "%(count)s challenges", count=of(Challenge)),
        Sentence("%(count)s season", "%(count)s seasons", count=of(Season)),
        Sentence("%(count)s kept view", "%(count)s kept views", count=of(KeptView)),
        Sentence("%(count)s photo", "%(count)s photos", count=of(Photo)),
    )
    return listed(worded(phrase) for phrase in phrases if phrase.values["count"] > 0)
