"""Starting a play, with as much as possible remembered from the last one."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from django.db import transaction
from django.db.models import Count, F
from django.utils import timezone

from journal.language.folding import match_key
from journal.models import Game, Group, Night, Place, Play, Seat
from journal.models.fields import new_uid
from journal.search.game_names import other_names
from scorepad.models import Pad
from scorepad.models.sheets import game_for, sheet_for
from scorepad.pads.expansion_rows import follow_expansions
from scorepad.pads.table import share_people
from scorepad.rules.cells import EDITION, LAYOUT, ROWS_IN_PLAY, CellError, Layout, check_cell
from scorepad.rules.columns import layout_used
from scorepad.rules.sheets import PLAIN, Sheet
from scorepad.scoring.results import UnreadableSumError

_PADS_REMEMBERED = 100


def game_called(group: Group, name_or_uid: str) -> Game:
    """The group's game, or an unsaved one that holds whatever a sheet knows about it."""
    name = " ".join(name_or_uid.split())
    if known := Game.with_uid(group.pk, name) or Game.find(group, name):
        known.group = group  # This saves reading the group again.
        return known
    own = group.ownsheets.kept().filter(name_key=match_key(name)).first()
    if own and own.game:
        return own.game.survivor()
    sheet = sheet_for(Game(group=group, name=name))
    if sheet is PLAIN:
        return Game(group=group, name=name)
    # A new game keeps the language in which it was asked for.
    spelt = (each for each in other_names(sheet) if match_key(each) == match_key(name))
    facts = sheet.model_dump(include={"win_rule", *Game.FACTS})
    return game_for(sheet, group) or Game(group=group, name=next(spelt, sheet.name), **facts)


@transaction.atomic
def start_play(
    game: Game,
    teams: Sequence[Sequence[Seat]],
    win_rule: str,
    is_coop: bool,
    night: Night | None = None,
    uid: str = "",
) -> Pad:
    """Open a pad on a night's page: by default tonight's, which its first play creates."""
    group = game.group
    group.lock()
    sheet = save_played_game(game, win_rule, is_coop)
    night = Night.on(group, night.date if night else group.night_date())
    alike = night.plays.kept().filter(game=game, win_rule=win_rule, is_coop=is_coop)
    # A second tap on Start or Rematch finds the untouched pad that the first one made.
    for play in alike.filter(finished_at=None, pad__revision=0).with_results():
        if _people_by_side([side.seats.all() for side in play.sides.all()]) == _people_by_side(
            teams
        ):
            return play.pad
    choices = _remembered_choices(game, len(teams))
    place = night.latest_place()
    play = group.plays.create(
        uid=uid or new_uid(),
        game=game,
        night=night,
        position=night.next_position(),
        win_rule=win_rule,
        is_coop=is_coop,
        started_at=timezone.now() if night.is_tonight else None,
        place=Place.named(place, game) if place else None,
    )
    play.arrange(teams)
    pad = Pad.lay_out(play, sheet, choices)
    follow_expansions(pad)
    _close_corrections(play)
    return pad


@transaction.atomic
def rematch(play: Play) -> Pad:
    """The same people and rules on the same night, unless the sheet's rule has changed since."""
    teams = [
        [Seat(player=seat.player, guest_name=seat.guest_name) for seat in side.seats.all()]
        for side in play.sides.all()
    ]
    sheets_rule = sheet_for(play.game).win_rule
    last_pad = Pad.objects.filter(play=play).first()
    has_changed = last_pad and last_pad.sheet.win_rule != sheets_rule
    win_rule = sheets_rule if has_changed else play.win_rule
    pad = start_play(play.game, teams, win_rule, play.is_coop, play.night)
    pad.play.guest_links.add(*play.guest_links.all())
    pad.play.expansions.set(play.expansions.all())
    if scenarios := list(play.scenarios.all()):
        pad.play.scenarios.set(scenarios)
    if play.campaign_id:
        Play.objects.filter(pk=pad.play_id).update(campaign=play.campaign_id)
        # Its party keeps their roles.
        for new, old in zip(pad.play.seats(), play.seats(), strict=True):
            new.roles.set(old.roles.all())
    return pad


def _close_corrections(play: Play) -> None:
    """Its people have moved on, so that what they type next must not land in an earlier game."""
    reopened = Pad.objects.filter(play__in=play.night.plays.finished(), is_open=True)
    # One that is locked is being corrected just now, and its writer waits for this group's lock.
    for pad in reopened.select_for_update(skip_locked=True):
        if share_people(pad.play, play):
            with suppress(UnreadableSumError):  # Its result's page says what is left to mend.
                pad.finish()


def save_played_game(game: Game, win_rule: str, is_coop: bool) -> Sheet:
    """Save a game that is being played, with these rules for its next play. Returns its sheet."""
    sheet = sheet_for(game)
    game.win_rule, game.is_coop, game.deleted_at = win_rule, is_coop, None
    game.bgg_id = game.bgg_id or sheet.bgg_id  # A built-in sheet finds its game by this.
    game.save(update_fields=["win_rule", "is_coop", "deleted_at", "bgg_id"] if game.pk else None)
    game.group.ownsheets.filter(uid=sheet.key, game=None).update(game=game)
    return sheet


def _still_fits(sheet: Sheet, key: str, text: str) -> bool:
    """The sheet may have been edited since the last play."""
    try:
        check_cell(sheet, [], key, text)
    except CellError:
        return False
    return True


def _people_by_side(teams: Iterable[Iterable[Seat]]) -> list[list[object]]:
    return [[seat.player or seat.guest_name for seat in team] for team in teams]


def first_layout(sheet: Sheet) -> Layout | None:
    if sheet.is_running:
        return Layout.RUNNING
    if sheet.rows:  # Rows that must first be chosen are slower than one sum.
        return None if sheet.rows_in_play else Layout.ROWS
    return Layout.ROUNDS if sheet.has_rounds else None


def _remembered_choices(game: Game, side_count: int) -> dict[str, str]:
    latest = game.plays.kept().exclude(pad=None).order_by("-pk")[:_PADS_REMEMBERED]
    pads = Pad.objects.filter(play__in=latest).order_by(F("play__started_at").desc(nulls_last=True))
    # How many rows are in play depends on how many people are.
    same_size = pads.alias(sides=Count("play__sides")).filter(sides=side_count)
    sheet = sheet_for(game)
    choices: dict[str, str] = {LAYOUT: layout} if (layout := first_layout(sheet)) else {}
    # A calculator fills the rows, whichever layout people like to type in.
    typed = pads.filter(findings={}, sheet_data__key=sheet.key)
    pad = None if sheet.is_running else typed.first()
    if pad and (used := layout_used(pad.texts())):
        choices[LAYOUT] = used
    for among, key in ((pads, EDITION), (same_size, ROWS_IN_PLAY)):
        if pad := among.first():
            choices.update(pad.cells.filter(key=key).values_list("key", "text"))
    return {key: text for key, text in choices.items() if _still_fits(sheet, key, text)}
