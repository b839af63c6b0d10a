"""The names on a line-up: those that were sent or suggested, and those that are added."""

import json
from collections.abc import Iterable, Iterator

from django import forms
from django.http import QueryDict

from journal.language.folding import match_key
from journal.models import Player, Seat
from journal.plays.campaigns import party
from scorepad.forms.lineup.seat_details import DetailsForm, Row, details_of, roles_of
from scorepad.forms.lineup.suggestions import Suggestion

MOST_PLAYERS = 20

_BOT = "Bot"  # It becomes a player's name, so it is the same in every language.
_HIDDEN = ("kind", "name", "player", "seat", "seated_team", "was")


class SeatForm(DetailsForm):
    """One name that can be ticked. Nobody is added to the journal until the play starts."""

    playing = forms.BooleanField(required=False)
    team = forms.TypedChoiceField(choices=[(n, n) for n in range(1, MOST_PLAYERS + 1)], coerce=int)
    kind = forms.ChoiceField(
        choices=[(kind, kind) for kind in ("player", "guest", "bot")], widget=forms.HiddenInput
    )
    name = forms.CharField(max_length=60, required=False, widget=forms.HiddenInput)
    player = forms.CharField(required=False, widget=forms.HiddenInput)
    # These say where the person sat when the form was shown, if they did.
    seat = forms.IntegerField(required=False, widget=forms.HiddenInput)
    seated_team = forms.IntegerField(required=False, widget=forms.HiddenInput)


SeatFormSet = forms.formset_factory(SeatForm, extra=0, max_num=100, validate_max=True)


class Rows:
    def __init__(self, data: QueryDict | None, suggestion: Suggestion) -> None:
        self._group = suggestion.game.group
        self._play = suggestion.play
        self._players: Iterable[Player] = suggestion.players.values()
        like = suggestion.like
        self._party = party(like.campaign) if like and like.campaign else {}
        sent = SeatFormSet(data)
        self.were_sent = sent.is_valid()
        if self.were_sent:
            self._rows = [row for row in sent.cleaned_data if row]
        else:
            self._rows = [self._row(*suggested) for suggested in suggestion.seats()]

    def __iter__(self) -> Iterator[Row]:
        return iter(self._rows)

    def ticked(self) -> list[Row]:
        return [row for row in self._rows if row["playing"]]

    def for_page(self) -> list[Row]:
        """Returns the rows, with all that the template needs to draw them."""
        players = {player.uid: player for player in self._players}
        party_roles = [roles_of(seat) for seat in self._party.values()]
        return [
            {
                **row,
                "has_party_roles": row.get("roles") in party_roles,
                "shows_its_kind": row["kind"] != "player" and row["name"] not in ("", _BOT),
                "prefix": f"form-{index}",
                "shown": Seat(player=players.get(row["player"]), guest_name=row["name"]),
                "hidden": [(name, row[name]) for name in _HIDDEN if row.get(name)],
            }
            for index, row in enumerate(self._rows)
        ]

    def add(self, name: str, kind: str) -> None:
        name = " ".join(name.split())
        if kind == "guest":
            self._append_row(Seat(guest_name=name))
        elif name or kind == "bot":
            self._tick_or_add(name or self._spare_bot_name(), is_bot=kind == "bot")

    def _tick_or_add(self, name: str, *, is_bot: bool) -> None:
        """Typing a name again finds the next player who has it, for a table with two Sams."""
        known = Player.find(self._group, name)  # It may be the old name of someone merged.
        key = known.name_key if known else match_key(name)
        listed = {row["player"] for row in self._rows}
        rows = [r for r in self._rows if r["kind"] != "guest" and match_key(r["name"]) == key]
        unlisted = [p for p in self._players if p.name_key == key and p.uid not in listed]
        if unticked := [row for row in rows if not row["playing"]]:
            unticked[0]["playing"] = True
        elif unlisted or not rows:
            player = unlisted[0] if unlisted else Player(name=name, is_bot=is_bot, uid="")
            self._append_row(Seat(player=player))

    def _spare_bot_name(self) -> str:
        ticked = {row["name"] for row in self._rows if row["playing"]}
        names = (_BOT if count == 1 else f"{_BOT} {count}" for count in range(1, len(ticked) + 2))
        return next(name for name in names if name not in ticked)

    def _append_row(self, seat: Seat) -> None:
        team = len(self._rows) % 2 + 1  # New people join teams 1 and 2 by turns.
        self._rows.append(self._row(seat, team, is_playing=True))

    def _seat_in_party(self, seat: Seat) -> Seat | None:
        """Returns this person's seat in the campaign's last play, if they had one."""
        # A guest with no name is known only by that seat itself.
        unnamed = seat if seat.pk and self._party and not who(seat) else None
        return self._party.get(seat.player_id or seat.guest_name, unnamed)

    def _row(self, seat: Seat, team: int, is_playing: bool) -> Row:
        is_seated = bool(self._play and seat.pk)
        row = row_of(seat, team, is_seated=is_seated) | {"playing": is_playing}
        if not is_seated and (last_seat := self._seat_in_party(seat)):
            row["roles"] = roles_of(last_seat)
        return row


def row_of(seat: Seat, team: int, *, is_seated: bool) -> Row:
    """Returns the seat's ticked row. `is_seated` says that the play has it already."""
    player = seat.player
    details = details_of(seat) if is_seated else {}
    return {
        **details,
        "was": json.dumps(details) if details else "",
        "playing": True,
        "team": team,
        "kind": _kind_of(seat),
        "name": player.name if player else seat.guest_name,
        "player": player.uid if player else "",
        "seat": seat.pk if is_seated else None,
        "seated_team": team if is_seated else None,
    }


def who(seat: Seat) -> Player | str:
    return seat.player or seat.guest_name


def _kind_of(seat: Seat) -> str:
    if seat.is_bot:
        return "bot"
    return "player" if seat.player else "guest"
