"""Turns a line-up's ticked rows into seats, beside what other devices have done meanwhile."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from journal.language.locales import sort_key
from journal.language.wording import join_names
from journal.models import Group, Play, Player, Seat
from scorepad.forms.lineup.rows import Rows, who
from scorepad.forms.lineup.seat_details import Row


class PlacedRow(NamedTuple):
    """A ticked row, and the seat that it stands for."""

    seat: Seat
    row: Row


def teams(
    rows: Rows, sides: str, group: Group, play: Play | None
) -> tuple[list[list[Seat]], list[PlacedRow]]:
    """Returns each side's seats, and the row that each seat came from."""
    seated, placed = _seating(rows, group, play)
    by_team: dict[int, list[Seat]] = {}
    taken: set[Player] = set()
    for index, (seat, number) in enumerate(seated):
        if seat.player in taken:
            continue
        if seat.player:
            taken.add(seat.player)
        team = {"alone": index, "teams": number, "coop": 0}[sides]
        by_team.setdefault(team, []).append(seat)
    return [by_team[team] for team in sorted(by_team)], placed


def replacement_clash(rows: Rows, play: Play | None) -> str:
    """Returns an error if two devices took out the same person, and put in different ones."""
    seats = {seat.pk: seat.name for seat in play.seats()} if play else {}
    unticked = {row["seat"] for row in rows if not row["playing"]} - {None}
    if unticked <= seats.keys():
        return ""
    shown = {row["seat"] for row in rows}
    theirs = {name for pk, name in seats.items() if pk not in shown}
    yours = {row["name"] for row in rows.ticked() if not row["seat"]}
    if not (theirs - yours and yours - theirs):
        return ""
    words = _("Someone put in %(theirs)s meanwhile, where you chose %(yours)s. Check who played.")
    return words % {
        "theirs": join_names(sorted(theirs - yours, key=sort_key)),
        "yours": join_names(sorted(yours - theirs, key=sort_key)),
    }


def _seating(
    rows: Rows, group: Group, play: Play | None
) -> tuple[list[tuple[Seat, int]], list[PlacedRow]]:
    """Returns each seat with its team's number, the play's own seats first, and the rows.

    What another device changed since the form was shown stays, unless this one undid it.
    """
    seats = play.seats() if play else []
    has_teams = play and play.has_teams
    shown = {row["seat"] for row in rows} - {None}
    added_meanwhile = [seat for seat in seats if seat.pk not in shown]
    unplaced = {seat.pk: seat for seat in seats}
    staying, joining = [], []
    placed = []
    for row in rows.ticked():
        if seat := unplaced.pop(row["seat"], None):
            is_unmoved = has_teams and row["team"] == row.get("seated_team")
            staying.append((seat, seat.side.position + 1 if is_unmoved else row["team"]))
            placed.append(PlacedRow(seat, row))
        elif not row["seat"]:
            new = _new_seat(row, group)
            # Both devices may have added the same person.
            same = next((seat for seat in added_meanwhile if who(seat) == who(new)), None)
            if same:
                added_meanwhile.remove(same)
            joining.append((same or new, row["team"]))
            placed.append(PlacedRow(same or new, row))
    if shown:
        staying += [(seat, seat.side.position + 1) for seat in added_meanwhile]

    def position(pair: tuple[Seat, int]) -> int:
        seat, _team = pair
        return seats.index(seat) if seat in seats else len(seats)

    return sorted([*staying, *joining], key=position), placed


def _new_seat(row: Row, group: Group) -> Seat:
    if row["kind"] == "guest":
        return Seat(guest_name=row["name"])
    if known := Player.with_uid(group.pk, row["player"]):
        return Seat(player=known)
    return Seat(player=Player.named(group, row["name"] or "Player", is_bot=row["kind"] == "bot"))
