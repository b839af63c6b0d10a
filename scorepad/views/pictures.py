"""A result's picture is the journal's, with whatever the referee can add to it."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from journal import access
from journal.keepsakes.pictures import subjects
from journal.models import Play
from journal.views.keepsakes.pictures import picture_or_page
from scorepad.arboretum.diagrams import winning_grids


@access.guests_too
@require_safe
def play_picture(request: HttpRequest, uid: str, is_file: bool) -> HttpResponse:
    play, visitor = access.visit(request, Play.objects.with_facts(), uid)
    content = subjects.of_play(play, for_member=visitor.is_member)
    content.diagrams = winning_grids(play)
    return picture_or_page(request, content, is_file, play.get_absolute_url(), visitor=visitor)
