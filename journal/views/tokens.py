"""The page on which a member makes and revokes their tokens for the API."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from journal import access
from journal.forms.tokens import TokenForm
from journal.views.common import form_data, get_or_post, redirect_in_journal


@get_or_post
def token_list(request: HttpRequest) -> HttpResponse:
    membership = access.membership(request)
    if "revoke" in request.POST:
        # A name could be used again, so a stale page would revoke the wrong token by it.
        for token in membership.tokens.all():
            if str(token.pk) == request.POST["revoke"]:
                token.delete()
        messages.success(request, _("That token no longer works."))
        return redirect_in_journal(request, "tokens")
    form = TokenForm(form_data(request), membership, uses_https=request.is_secure())
    # The secret is in this answer alone. A redirect would have to store it somewhere.
    secret = form.issue() if form.is_bound else ""
    tokens = membership.tokens.all()
    context = {"form": form, "secret": secret, "membership": membership, "tokens": tokens}
    return render(request, "journal/accounts/tokens.html", context)
