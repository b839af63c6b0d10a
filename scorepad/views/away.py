"""The pages that a phone keeps, and what they ask of the server when it is in reach."""

from typing import Literal

from csp.constants import SELF
from csp.decorators import csp_replace
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.clickjacking import xframe_options_sameorigin
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import conditional_page, require_POST, require_safe
from pydantic import BaseModel, ValidationError

from journal import access
from journal.addresses import lasting_origin
from journal.language.sentences import worded
from journal.models import Photo, Play
from journal.models.fields import is_uid
from journal.views.keepsakes.photos import A_YEAR, add_photo
from scorepad.away import arrival, kit, pads
from scorepad.transfer.formats.away_plays import AwayPlay, Uid
from scorepad.transfer.formats.refusals import first_problem


class _Delivery(BaseModel):
    play: AwayPlay
    answers: dict[Uid, Uid | Literal["new"]] = {}
    brought: list[Uid] = []


@login_not_required
@require_safe
@xframe_options_sameorigin  # WebKit keeps a page only if a frame or a window has loaded it.
@csp_replace({"frame-ancestors": [SELF]})  # type: ignore[arg-type]
@cache_control(private=True, max_age=A_YEAR, immutable=True)
@conditional_page
def shell(request: HttpRequest, name: str) -> HttpResponse:
    """It is the same for everyone, since on plain http only the browser's cache can keep a page."""
    # Otherwise it would vary by cookie, and any new cookie would lose the cached copy.
    request.session.accessed = False
    return HttpResponse(render_to_string(f"scorepad/away/{name}.html", {"columns": pads.COLUMNS}))


@login_not_required
@require_safe
def prove(request: HttpRequest) -> HttpResponse:
    """Any page may ask, since one at the IP address asks at the server's name."""
    proof = kit.proof(request.GET.get("challenge", ""))
    return JsonResponse({"proof": proof}, headers={"Access-Control-Allow-Origin": "*"})


@require_safe
@ensure_csrf_cookie
def journal_kit(request: HttpRequest) -> HttpResponse:
    found = kit.kit_of(access.group(request), request.GET.get("known", ""))
    return JsonResponse({**found, "lastingOrigin": lasting_origin(request)})


@require_safe
def sheet_pad(request: HttpRequest, key: str) -> HttpResponse:
    if not (sheet := kit.sheet_of(access.group(request), key)):
        raise Http404
    return JsonResponse(pads.pad_for(sheet))


@require_POST
def take_play(request: HttpRequest, uid: str) -> HttpResponse:
    group = access.membership_in(request, uid).group
    try:
        sent = _Delivery.model_validate_json(request.POST.get("delivery", ""))
    except ValidationError as error:
        problem = worded(first_problem(error))
        words = _("The server cannot read it (%(problem)s).") % {"problem": problem}
        return JsonResponse({"problem": words}, status=400)
    return JsonResponse(arrival.arrive(group, sent.play, sent.answers, sent.brought))


@require_POST
def take_photo(request: HttpRequest, uid: str) -> HttpResponse:
    """The photo keeps the phone's id, by which an import of the phone's file will know it."""
    play = access.find(request, Play, uid)
    phones_id = request.POST.get("id", "")
    is_free = is_uid(phones_id) and not Photo.objects.filter(uid=phones_id).exists()
    return add_photo(request, play, uid=phones_id if is_free else "")
