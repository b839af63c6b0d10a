"""Writes a file's corrections and second logs over the journal's plays, and undoes that."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache

from django.db.models import Exists, OuterRef
from django.utils import timezone
from pydantic import TypeAdapter

from journal.language.sentences import Sentence
from journal.models import Game, Group, Play, Player
from journal.plays.times import put_in_order
from scorepad.models import Import, Origin
from scorepad.rules.cells import LEFT_OUT
from scorepad.transfer.exporting.gathering import gather_plays
from scorepad.transfer.formats.fields import KeyFinder
from scorepad.transfer.formats.reading import TransferError
from scorepad.transfer.formats.records import PlayRecord
from scorepad.transfer.planning.known_plays.comparing import revisions_of
from scorepad.transfer.planning.known_plays.differences import Difference
from scorepad.transfer.planning.second_logs import with_scores_of
from scorepad.transfer.writing.filling import fill_play
from scorepad.transfer.writing.play_rows import rewrite_play


@cache
def _as_json() -> TypeAdapter[PlayRecord]:
    return TypeAdapter(PlayRecord)


def apply_corrections(
    source: Import,
    corrections: Sequence[Difference],
    game_ids: Mapping[str, int],
    player_ids: Mapping[str, int],
) -> None:
    group = source.group
    revisions = revisions_of(group) if corrections else {}
    for correction in corrections:
        record = correction.record
        uid = correction.twin.id
        _check_unchanged(correction, revisions)
        (before,) = gather_plays(group.plays.filter(uid=uid), with_pads=True)
        if correction.revision and before.notes not in record.notes:
            record = replace(record, notes=f"{before.notes}\n{record.notes}".strip())
        rewrite_play(group.plays.get(uid=uid), record, game_ids, player_ids)
        # What the file does not speak of, such as roles typed here, stays.
        kept = before
        if record.pad and record.pad.cells.get(LEFT_OUT):  # An expansion would change its scores.
            kept = replace(before, expansions=())
        games, players = _survivors(group, kept)
        fill_play(group.plays.with_facts().get(uid=uid), kept, KeyFinder(group, games), players)
        _note_replaced(source, record.id, before, correction.revision)
    # A misspelt game that an import made should not outlast its plays.
    made = Origin.objects.filter(source__group=group, kind=Origin.Kind.GAME, is_new=True)
    misspelt = made.filter(uid__in={correction.twin.game for correction in corrections})
    played = Exists(Play.objects.kept().filter(game=OuterRef("pk")))
    group.games.filter(~played, uid__in=misspelt.values("uid")).update(deleted_at=timezone.now())


def add_scores(
    source: Import,
    second_logs: Sequence[Difference],
    play_uids: Mapping[str, str],
    game_ids: Mapping[str, int],
) -> None:
    """New scores rewrite a play, so an undo takes them back as it does a correction."""
    group = source.group
    revisions = revisions_of(group) if second_logs else {}
    for second in second_logs:
        _check_unchanged(second, revisions)
        play = group.plays.get(uid=play_uids[second.twin.id])
        before = fill_blanks(play, second.record, game_ids)
        if not before.started_at:
            put_in_order(play.night_id, [play.uid])
        if second.is_twin_here:
            _note_replaced(source, before.id, before, second.revision)


def fill_blanks(play: Play, record: PlayRecord, game_ids: Mapping[str, int]) -> PlayRecord:
    """Gives a play the scores, facts and notes of a second log, which is seated like it.

    `game_ids` is for the record's expansions. Returns the play as it was.
    """
    row = Play.objects.filter(pk=play.pk)
    (before,) = gather_plays(row, with_pads=True)
    games, players = _survivors(play.group, before)
    if scored := with_scores_of(before, record):
        rewrite_play(play, scored, games, players)
    # A twin from another file of the same import is seated by that file's ids.
    players |= {
        str(theirs.player): players[own.player]
        for own, theirs in zip(before.seats, record.seats, strict=True)
        if own.player
    }
    fill_play(row.with_facts().get(), record, KeyFinder(play.group, game_ids), players)
    if record.notes not in before.notes:
        row.update(notes=f"{before.notes}\n{record.notes}".strip())
    return before


def _check_unchanged(difference: Difference, revisions: Mapping[str, int]) -> None:
    if revisions.get(difference.twin.id, 0) != difference.revision:
        raise TransferError(Sentence("A play was changed meanwhile. Nothing was added: try again."))


def _note_replaced(source: Import, key: str, before: PlayRecord, revision: int) -> None:
    stored = _as_json().dump_python(before, mode="json", exclude_defaults=True, warnings=False)
    source.origins.create(
        kind=Origin.Kind.PLAY,
        key=key,
        uid=before.id,
        is_new=False,
        replaced={"play": stored, "revision": revision},
    )


def undo_corrections(source: Import) -> None:
    """Puts back each play, unless it has been changed again by hand or by a later file."""
    group = source.group
    revisions = revisions_of(group)
    corrections = Origin.objects.filter(
        source__group=group, kind=Origin.Kind.PLAY, replaced__isnull=False
    )
    latest = dict(corrections.order_by("pk").values_list("uid", "source"))
    for origin in corrections.filter(source=source):
        uid, replaced = origin.uid, origin.replaced or {}
        play = group.plays.filter(uid=uid).first()
        if latest[uid] != source.pk:  # Undoing the later one must then go back past this one.
            later = corrections.filter(uid=uid, pk__gt=origin.pk).earliest("pk")
            corrections.filter(pk=later.pk).update(replaced=replaced)
        elif play and revisions.get(uid, 0) == replaced["revision"]:
            record = _as_json().validate_python(replaced["play"])
            games, players = _survivors(group, record)
            if record.game in games and len({*players.values()}) == len(record.player_ids):
                Game.objects.filter(pk__in=games.values()).update(deleted_at=None)
                rewrite_play(play, record, games, players)


def _survivors(group: Group, play: PlayRecord) -> tuple[dict[str, int], dict[str, int]]:
    """Returns the primary keys of the play's games and players by uid, following merges."""
    games = Game._base_manager.filter(group=group, uid__in=[play.game, *play.expansions])
    players = Player._base_manager.filter(group=group, uid__in=play.player_ids)
    return {g.uid: g.survivor().pk for g in games}, {p.uid: p.survivor().pk for p in players}
