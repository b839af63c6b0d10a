from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from journal import access
from journal.forms.records import PlayForm
from journal.models import Play
from journal.views.common import edit, form_data, get_or_post, offer_undo


@require_safe
def play_detail(request: HttpRequest, uid: str) -> HttpResponse:
    play = access.find(request, Play.objects.with_results().with_photos(), uid)
    return render(request, "journal/plays/detail.html", {"play": play})


@get_or_post
def play_edit(request: HttpRequest, uid: str) -> HttpResponse:
    form = PlayForm(form_data(request), instance=access.find(request, Play, uid))
    return edit(request, form, "journal/plays/edit.html")


@require_POST
def play_delete(request: HttpRequest, uid: str) -> HttpResponse:
    play = access.find(request, Play, uid)
    play.discard()
    offer_undo(request, f"Deleted a play of {play}.", reverse("play_restore", args=[uid]))
    return redirect(play.night if play.finished_at else "home")


@require_POST
def play_restore(request: HttpRequest, uid: str) -> HttpResponse:
    play = access.find(request, Play, uid)
    play.restore()
    return redirect(play)
