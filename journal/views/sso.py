"""Single sign-on: the four ways of leaving for the provider, and the way back."""

import logging
from collections.abc import Callable
from functools import wraps
from typing import Any, cast

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required, login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET

from journal import access, passes
from journal.addresses import origin_in_use
from journal.forms.accounts import CurrentPasswordForm
from journal.models import Link, User
from journal.sso import attempts, identities
from journal.sso.attempts import Attempt, Purpose
from journal.sso.configuration import provider_name
from journal.sso.errors import OldSignInError, ProviderDownError, ProviderError
from journal.views.accounts import allow_new_password, link_spent, sign_in
from journal.views.common import form_data, get_or_post

_View = Callable[..., HttpResponse]
_LONGEST_NEXT = 1000  # It has to fit in a cookie, twice.
_log = logging.getLogger(__name__)


def _only_when_set_up(view: _View) -> _View:
    @wraps(view)
    def guarded(request: HttpRequest, **arguments: Any) -> HttpResponse:
        if not provider_name():
            raise Http404
        return view(request, **arguments)

    return login_not_required(guarded)


@_only_when_set_up
@require_GET
def start_signing_in(request: HttpRequest) -> HttpResponse:
    path = request.GET.get("next", "")
    is_ours = path.startswith("/") and url_has_allowed_host_and_scheme(path, allowed_hosts=None)
    if not is_ours or len(path) > _LONGEST_NEXT:
        return _leave(request, Attempt(Purpose.SIGN_IN, reverse("signin")))
    came_from = reverse("signin", query={"next": path})
    return _leave(request, Attempt(Purpose.SIGN_IN, came_from, next=path))


@_only_when_set_up
@require_GET
def start_joining(request: HttpRequest, token: str) -> HttpResponse:
    if not (link := access.link(Link.Kind.INVITE, token)):
        return link_spent(request)
    return _leave(request, Attempt(Purpose.JOIN, link.path, invitation=token))


@_only_when_set_up
@login_required
@require_GET
def start_confirming(request: HttpRequest) -> HttpResponse:
    if cast(User, request.user).has_usable_password():
        return redirect("account")
    device = passes.device_of(request)
    return _leave(request, Attempt(Purpose.CONFIRM, reverse("account"), device=device))


@_only_when_set_up
@login_required
@get_or_post
def link_or_unlink(request: HttpRequest) -> HttpResponse:
    """Both need the password, so an account always keeps a way in."""
    user = cast(User, request.user)
    form = CurrentPasswordForm(form_data(request), request)
    if not form.is_valid():
        context = {"form": form, "is_linked": identities.is_linked(user)}
        return _page(request, "account.html", context)
    if "unlink" not in request.POST:
        device = passes.device_of(request)
        return _leave(request, Attempt(Purpose.LINK, reverse("account_sso"), device=device))
    identities.unlink(user)
    messages.success(request, _named(_("Your account is no longer linked to %(provider)s.")))
    return redirect("account")


def _leave(request: HttpRequest, attempt: Attempt) -> HttpResponse:
    from journal.sso import provider  # It needs the extra.

    try:
        url = provider.authorization_url(attempt, _return_url(request))
    except ProviderError as error:
        return _provider_failed(request, attempt, error)
    if request.method == "POST":  # The security policy lets no form redirect to another site.
        response = _page(request, "leaving.html", {"url": url})
        response["Refresh"] = f"0; url={url}"
    else:
        response = redirect(url)
    attempts.remember(request, response, attempt)
    return response


@_only_when_set_up
@require_GET
def come_back(request: HttpRequest) -> HttpResponse:
    attempt = attempts.answered_by(request)
    if not attempt or attempt.device not in ("", passes.device_of(request)):
        return lapsed(request, reverse("home"))
    response = _take_answer(request, attempt)
    attempts.forget(response)
    return response


def _take_answer(request: HttpRequest, attempt: Attempt) -> HttpResponse:
    from journal.sso import provider  # It needs the extra.

    if request.GET.get("error") == "access_denied":
        words = _("The sign-in was cancelled or refused at %(provider)s. Nothing has changed.")
        return _refusal(request, attempt.came_from, words)
    if not (code := request.GET.get("code")):
        said = [request.GET.get(name) for name in ("error", "error_description")]
        return _provider_failed(request, attempt, ProviderError(f"It sent no code, but {said}."))
    try:
        subject = provider.subject_for(code, attempt, _return_url(request))
    except ProviderError as error:
        return _provider_failed(request, attempt, error)
    if attempt.purpose == Purpose.SIGN_IN:
        return _finish_signing_in(request, attempt, subject)
    if attempt.purpose == Purpose.JOIN:
        return _finish_joining(request, attempt, subject)
    if not isinstance(request.user, User):  # The device was signed out meanwhile.
        return lapsed(request, reverse("home"))
    if attempt.purpose == Purpose.LINK:
        return _finish_linking(request, attempt, request.user, subject)
    return _finish_confirming(request, attempt, request.user, subject)


def _finish_signing_in(request: HttpRequest, attempt: Attempt, subject: str) -> HttpResponse:
    if user := identities.account_of(subject):
        return sign_in(request, user, attempt.next or "home")
    words = _(
        "No account here is linked to that sign-in at %(provider)s. Sign in with your password "
        "and link it on your account page, or ask an owner for an invitation."
    )
    return _refusal(request, attempt.came_from, words)


def _finish_joining(request: HttpRequest, attempt: Attempt, subject: str) -> HttpResponse:
    """It makes no account. The invitation's own page does that, once it has a name."""
    if not (link := access.link(Link.Kind.INVITE, attempt.invitation)):
        return link_spent(request)
    if user := identities.account_of(subject):
        return sign_in(request, user, link.path)
    identities.hold_for_newcomer(request, link, subject)
    return redirect(f"{link.path}?sso=1")


def _finish_linking(
    request: HttpRequest, attempt: Attempt, user: User, subject: str
) -> HttpResponse:
    if not identities.link(user, subject):
        words = _(
            "That sign-in at %(provider)s is linked to another account here. "
            "It must be unlinked there first."
        )
        return _refusal(request, attempt.came_from, words)
    messages.success(request, _named(_("You can now sign in with %(provider)s.")))
    return redirect("account")


def _finish_confirming(
    request: HttpRequest, attempt: Attempt, user: User, subject: str
) -> HttpResponse:
    if identities.account_of(subject) != user:
        words = _("That sign-in at %(provider)s is not the one that is linked to your account.")
        return _refusal(request, attempt.came_from, words)
    allow_new_password(request)
    return redirect(reverse("account", query={"password": "1"}))


def lapsed(request: HttpRequest, back: str) -> HttpResponse:
    """The page for an answer that was used before, came too late, or is for another browser."""
    words = _("This sign-in was used already, or has run out. If you still need it, start again.")
    return _refusal(request, back, words, status=400)


def _provider_failed(request: HttpRequest, attempt: Attempt, error: ProviderError) -> HttpResponse:
    _log.error("Single sign-on failed. %s", " ".join(str(error).split()))
    if isinstance(error, ProviderDownError):
        words = _("%(provider)s cannot be reached. Passwords and sign-in links still work.")
        return _refusal(request, attempt.came_from, words, status=503)
    if isinstance(error, OldSignInError):
        words = _(
            "%(provider)s did not ask you to sign in again. "
            "To set a password, ask your journal’s owner for a sign-in link."
        )
    else:
        words = _(
            "The answer from %(provider)s could not be accepted. "
            "If this happens again, the server’s log says why."
        )
    return _refusal(request, attempt.came_from, words, status=400)


def _refusal(request: HttpRequest, back: str, words: str, status: int = 403) -> HttpResponse:
    return _page(request, "refusal.html", {"words": _named(words), "back": back}, status)


def _page(
    request: HttpRequest, template: str, context: dict[str, Any], status: int = 200
) -> HttpResponse:
    context = {"provider": provider_name(), **context}
    return render(request, f"journal/sso/{template}", context, status=status)


def _named(words: str) -> str:
    return words % {"provider": provider_name()}


def _return_url(request: HttpRequest) -> str:
    return origin_in_use(request) + reverse("sso_return")
