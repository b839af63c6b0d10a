"""Saving the public address, and checking that it leads here."""

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from journal import host_choices
from scorepad.forms.server import PublicAddressForm
from scorepad.server import public_check
from scorepad.server.public_check import Verdict
from scorepad.views.server.gate import unlocked_only
from scorepad.views.server.page import render_page

_VERDICTS = {
    Verdict.LEADS_HERE: _("%(address)s leads to this server."),
    Verdict.NO_ANSWER: _(
        "Nothing answers at %(address)s. Run its command, and check again. "
        "If it works on a phone, open this page there and check from that address."
    ),
    Verdict.BAD_CERTIFICATE: _("%(address)s answers, but with a certificate that is not trusted."),
    Verdict.LEADS_ELSEWHERE: _("%(address)s answers, but does not lead to this server."),
    Verdict.HEADERS_MISSING: _(
        "%(address)s leads here, but its proxy must pass on the Host header "
        "and add X-Forwarded-For."
    ),
}


@unlocked_only
@require_POST
def choose_public_url(request: HttpRequest) -> HttpResponse:
    if settings.PUBLIC_URL:
        return redirect("server")
    form = PublicAddressForm(request.POST)
    if not form.is_valid():
        return render_page(request, address_form=form)
    url = form.cleaned_data["public_url"]
    host_choices.PUBLIC_URL.write(url)  # The check's own request is then known as the proxy's.
    if not url:
        messages.success(request, _("The server has no public address now. Stop its proxy too."))
        return redirect("server")
    # Some routers do not let a computer reach its own public address, so a visit is proof too.
    has_come_that_way = public_check.proxied_origin(request) == url
    verdict = Verdict.LEADS_HERE if has_come_that_way else public_check.check(url)
    host_choices.CHECKED_URL.write(url if verdict is Verdict.LEADS_HERE else "")
    messages.info(request, _VERDICTS[verdict] % {"address": url})
    return redirect("server")
