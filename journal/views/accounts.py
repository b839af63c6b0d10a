"""Setting up the server, signing in and out, and a person's own account."""

import time
from typing import Any, cast

from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.views import LoginView
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from journal import access, passes
from journal.forms.accounts import LanguageForm, NewPasswordForm, SetupForm, SigninForm
from journal.models import Link, User
from journal.sso import identities
from journal.sso.configuration import provider_name
from journal.throttling import remember_browser
from journal.views.common import form_data, get_or_post

_RESET_UNTIL = "may_reset_password_until"
_RESET_SECONDS = 15 * 60
# The session keeps the id of the link that the welcome page shows for signing in a phone.
PHONE_LINK = "link_for_a_phone"


class SigninView(LoginView):
    template_name = "journal/accounts/signin.html"
    form_class = SigninForm

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        night = passes.guest_nights(self.request).first()
        return super().get_context_data(
            is_set_up=User.objects.exists(), night=night, provider=provider_name(), **kwargs
        )

    def form_valid(self, form: AuthenticationForm) -> HttpResponse:
        return remember_browser(self.request, super().form_valid(form), form.get_user())


@login_not_required
@get_or_post
def setup_link(request: HttpRequest, token: str) -> HttpResponse:
    if PHONE_LINK in request.session:  # They have just set up the server, and gone Back.
        return redirect("welcome")
    if not (link := access.setup_link(token)):
        return link_spent(request)
    form = SetupForm(form_data(request))
    if not form.is_valid():
        return render(request, "journal/accounts/setup.html", {"form": form, "link": link})
    with transaction.atomic():
        if not link.spend():
            return link_spent(request)
        user = form.save()
        response = sign_in(request, user, "welcome")
        # Only now, with the password just chosen, may a session have a link for itself.
        request.session[PHONE_LINK] = Link.for_signin(user).pk
        return response


@login_not_required
@get_or_post
def signin_link(request: HttpRequest, token: str) -> HttpResponse:
    link = access.link(Link.Kind.SIGNIN, token)
    if not (link and link.user and access.signin_link_works(link)):
        return link_spent(request)
    # Chat apps open links to preview them, so opening one must not use it up.
    if request.method != "POST":
        return render(request, "journal/accounts/signin_link.html", {"link": link})
    if not link.spend():
        return link_spent(request)
    wants_new_password = "reset" in request.POST or link.made_by_id
    response = sign_in(request, link.user, "account" if wants_new_password else "home")
    allow_new_password(request)
    return response


def allow_new_password(request: HttpRequest) -> None:
    """For a while, this browser can choose a password without giving the current one."""
    request.session[_RESET_UNTIL] = time.time() + _RESET_SECONDS


@get_or_post
def account(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    may_reset = time.time() < request.session.get(_RESET_UNTIL, 0)
    form = NewPasswordForm(form_data(request), request, current_required=not may_reset)
    if not form.is_valid():
        memberships = access.memberships(request).order_by("pk")
        context = {"form": form, "memberships": memberships, "languages": settings.LANGUAGES}
        if provider := provider_name():
            context |= {"provider": provider, "is_linked": identities.is_linked(user)}
        return render(request, "journal/accounts/account.html", context)
    had_one = user.has_usable_password()
    form.save(user)
    request.session.pop(_RESET_UNTIL, None)
    auth.update_session_auth_hash(request, user)
    words = _("Your password is changed.") if had_one else _("Your password is set.")
    messages.success(request, words)
    # Whoever had the old password, or a sign-in link, may have linked an identity of their own.
    if had_one and (provider := provider_name()) and identities.is_linked(user):
        words = _(
            "Your account is still linked to %(provider)s. "
            "If you did not link it, unlink it on your account page."
        )
        messages.warning(request, words % {"provider": provider})
    return redirect("home")


@require_POST
def choose_language(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    form = LanguageForm(request.POST)
    if form.is_valid():
        user.language = form.cleaned_data["language"]
        user.save(update_fields=["language"])
        translation.activate(user.language or translation.get_language_from_request(request))
        messages.success(request, _("Your language is saved."))
    else:
        messages.error(request, _("Choose one from the list."))
    return redirect("account")


@login_not_required  # A guest, or someone whose sign-in has lapsed, can still clear up.
@require_POST
def signout(request: HttpRequest) -> HttpResponse:
    auth.logout(request)
    response = redirect("signin")
    # Only the cache is cleared, because "storage" holds edits that have yet to be sent.
    response["Clear-Site-Data"] = '"cache"'
    return response


def sign_in(request: HttpRequest, user: User, destination: str) -> HttpResponse:
    auth.login(request, user, "django.contrib.auth.backends.ModelBackend")
    return remember_browser(request, redirect(destination), user)


def link_spent(request: HttpRequest) -> HttpResponse:
    """The page for a secret link that is unknown, used, revoked or expired."""
    return render(request, "journal/accounts/link_spent.html", status=404)
