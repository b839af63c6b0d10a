"""What the shelf needs the scorepad for: adding games, starting one, and fetching covers."""

from django.contrib import messages
from django.core.files.base import ContentFile
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from journal import access
from journal.forms.choosing import ChoosingForm
from journal.forms.facts import usual_expansions
from journal.models import Game, Group
from journal.shelf import covers
from journal.templatetags.journal import first_few
from journal.views.common import form_data, get_or_post, redirect_in_journal
from scorepad.forms.lineup.rows import MOST_PLAYERS
from scorepad.forms.lineup.suggestions import Suggestion
from scorepad.forms.new_games import NewGamesForm
from scorepad.models import Import
from scorepad.models.imports import PASTED
from scorepad.pads.starting import start_play
from scorepad.system.jobs import Job, JobError


@get_or_post
def game_add(request: HttpRequest) -> HttpResponse:
    """Adds one game at once. A list becomes an import, so it has a preview and an undo."""
    member = access.membership(request)
    initial = {"names": request.GET.get("names", ""), "player": member.player}
    form = NewGamesForm(form_data(request), member.group, initial)
    if not form.is_valid():
        return render(request, "scorepad/shelf/new_games.html", {"form": form})
    if len(form.cleaned_data["names"]) == 1:
        return redirect(form.add_one())
    file = ContentFile(form.as_csv(), PASTED)
    return redirect(Import.upload(member.group, [file]))


@require_POST
def game_start(request: HttpRequest, uid: str) -> HttpResponse:
    """Starts a play with the people who were ticked, and the rules of the game's last play."""
    game = access.find(request, Game, uid)
    people = ChoosingForm(request.POST, game.group).people()
    if not 0 < len(people) <= MOST_PLAYERS:
        words = _("Tick from 1 to %(most)s people.") % {"most": MOST_PLAYERS}
        messages.error(request, words)
        return redirect_in_journal(request, "choose")
    sides = Suggestion(game, None, None).rules()["sides"]
    if sides == "coop":
        count = 1
    elif sides == "teams":
        count = min(2, len(people))
    else:
        count = len(people)
    with transaction.atomic():
        expansions = usual_expansions(game)
        teams = [people[first::count] for first in range(count)]
        pad = start_play(game, teams, game.win_rule, game.is_coop)
        pad.play.expansions.set(expansions)
    return redirect(pad)


@get_or_post
def cover_list(request: HttpRequest) -> HttpResponse:
    group = access.owned_group(request, access.group(request).uid)
    job = Job.find(f"{group.uid}-covers")
    if request.method == "POST":
        job.start(run_fetching, in_background=True, group=group.pk)
        return redirect_in_journal(request, "covers")
    waiting = covers.without_covers(group).count()
    addressed = group.games.filter(cover=None, deleted_at=None).exclude(cover_url="")
    context = {
        "job": job,
        "host": covers.HOST,
        "waiting": waiting,
        "elsewhere": addressed.count() - waiting,
    }
    return render(request, "scorepad/shelf/covers.html", context)


def run_fetching(job: Job, group: int) -> None:
    """Fetches a group's covers. It runs as a job."""
    journal = Group.objects.get(pk=group)
    job.total = covers.without_covers(journal).count()
    try:
        failed = covers.fetch_covers(journal, job.advance)
    except covers.FetchingStoppedError as error:
        raise JobError(error) from error
    if failed:
        words = ngettext(
            "The address of %(games)s gave no picture that can be used.",
            "The addresses of %(games)s gave no picture that can be used.",
            len(failed),
        )
        raise JobError(words % {"games": first_few(failed)})
