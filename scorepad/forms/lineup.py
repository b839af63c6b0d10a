"""Who is playing, and by which rules. The same form starts a play and changes one under way."""

from typing import Any

from django import forms
from django.db.models import Exists, OuterRef
from django.http import QueryDict

from journal.models import Game, Group, Play, Player, Seat, WinRule
from journal.models.fields import match_key
from journal.models.plays import PlayQuerySet

MOST_PLAYERS = 20
_REGULARS_SHOWN = 12
_RECENT_NIGHTS = 20

_Row = dict[str, Any]


class SeatForm(forms.Form):
    """One name that can be ticked. Nobody is added to the journal until the play starts."""

    playing = forms.BooleanField(required=False)
    team = forms.TypedChoiceField(
        choices=[(number, f"Team {number}") for number in range(1, MOST_PLAYERS + 1)], coerce=int
    )
    kind = forms.ChoiceField(
        choices=[(kind, kind) for kind in ("player", "guest", "bot")], widget=forms.HiddenInput
    )
    name = forms.CharField(max_length=60, required=False, widget=forms.HiddenInput)
    player = forms.CharField(required=False, widget=forms.HiddenInput)
    seat = forms.IntegerField(required=False, widget=forms.HiddenInput)


SeatFormSet = forms.formset_factory(SeatForm, extra=0, max_num=100, validate_max=True)


class RulesForm(forms.Form):
    win_rule = forms.ChoiceField(choices=WinRule.choices, widget=forms.RadioSelect)
    sides = forms.ChoiceField(
        choices=[("alone", "Each alone"), ("teams", "Teams"), ("coop", "Co-op")],
        widget=forms.RadioSelect,
    )
    newcomer = forms.CharField(label="Add a name", max_length=60, required=False)


class Lineup:
    """The rules and the rows of names, as last sent or as suggested."""

    def __init__(self, data: QueryDict | None, game: Game, play: Play | None = None) -> None:
        self.game, self.play, self.error = game, play, ""
        self.players = {player.uid: player for player in game.group.players.order_by("name_key")}
        last = play or _recent_plays(game.group).with_results().newest_first().first()
        self.rules = RulesForm(data, initial=self._suggested_rules(last))
        sent = SeatFormSet(data)
        self._is_valid = self.rules.is_valid() and sent.is_valid()
        if sent.is_valid():
            self._rows = [row for row in sent.cleaned_data if row]
        else:
            self._rows = self._suggested_rows(last)
        self._adding = data.get("add", "") if data else ""
        if self._is_valid:
            self._add(self.rules.cleaned_data["newcomer"], self._adding)

    @property
    def win_rule(self) -> str:
        return str(self.rules.cleaned_data["win_rule"])

    @property
    def is_coop(self) -> bool:
        return bool(self.rules.cleaned_data["sides"] == "coop")

    def formset(self) -> forms.BaseFormSet[SeatForm]:
        rows = [{**row, "shown": self._seat_to_show(row)} for row in self._rows]
        return SeatFormSet(initial=rows)

    def is_ready(self) -> bool:
        """Whether to play with these people. If not, the form is shown again, with any error."""
        if not self._is_valid or self._adding:
            return False
        count = sum(row["playing"] for row in self._rows)
        if count == 0:
            self.error = "Tick or add at least one player."
        elif count > MOST_PLAYERS:
            self.error = f"A game takes {MOST_PLAYERS} players at most; {count} are ticked."
        return not self.error

    def teams(self) -> list[list[Seat]]:
        """Adds new names to the group's players, so call it inside the play's transaction."""
        seated = {seat.pk: seat for seat in self.play.seats()} if self.play else {}
        teams: dict[int, list[Seat]] = {}
        taken: set[Player] = set()
        for index, row in enumerate(row for row in self._rows if row["playing"]):
            seat = seated.pop(row["seat"], None) or self._new_seat(row)
            if seat.player in taken:
                continue
            taken.update([seat.player] if seat.player else [])
            team = {"alone": index, "teams": row["team"], "coop": 0}[self.rules.data["sides"]]
            teams.setdefault(team, []).append(seat)
        return [team for _, team in sorted(teams.items())]

    def _new_seat(self, row: _Row) -> Seat:
        if row["kind"] == "guest":
            return Seat(guest_name=row["name"])
        known, name = self.players.get(row["player"]), row["name"] or "Player"
        return Seat(
            player=known or Player.named(self.game.group, name, is_bot=row["kind"] == "bot")
        )

    def _seat_to_show(self, row: _Row) -> Seat:
        return Seat(player=self.players.get(row["player"]), guest_name=row["name"])

    def _add(self, name: str, kind: str) -> None:
        name = " ".join(name.split())
        if kind == "guest":
            self._rows.append(self._row(Seat(guest_name=name), len(self._rows)))
        elif name or kind == "bot":
            self._tick_or_add(name or self._spare_bot_name(), is_bot=kind == "bot")

    def _tick_or_add(self, name: str, *, is_bot: bool) -> None:
        """Typing a name again finds the next player who has it, for a table with two Sams."""
        key, listed = match_key(name), {row["player"] for row in self._rows}
        rows = [r for r in self._rows if r["kind"] != "guest" and match_key(r["name"]) == key]
        unlisted = [p for p in self.players.values() if p.name_key == key and p.uid not in listed]
        if unticked := [row for row in rows if not row["playing"]]:
            unticked[0]["playing"] = True
        elif unlisted or not rows:
            player = unlisted[0] if unlisted else Player(name=name, is_bot=is_bot, uid="")
            self._rows.append(self._row(Seat(player=player), len(self._rows)))

    def _spare_bot_name(self) -> str:
        ticked = {row["name"] for row in self._rows if row["playing"]}
        names = ("Bot" if count == 1 else f"Bot {count}" for count in range(1, len(ticked) + 2))
        return next(name for name in names if name not in ticked)

    def _suggested_rules(self, last: Play | None) -> dict[str, str]:
        rules = self.play or self.game
        sides = "coop" if rules.is_coop else "teams" if self._had_teams(last) else "alone"
        return {"win_rule": rules.win_rule, "sides": sides}

    def _had_teams(self, last: Play | None) -> bool:
        if not last or last.game != self.game or last.is_coop:
            return False
        return len(last.seats()) > len(last.sides.all())

    def _suggested_rows(self, last: Play | None) -> list[_Row]:
        seats = last.seats() if last else []
        if last and last.game != self.game:  # A bot belongs to its game.
            seats = [seat for seat in seats if not seat.is_bot]
        if not self.play:
            seats = [seat for seat in seats if not (seat.player and seat.player.archived_at)]
        rows = [self._row(seat, index) for index, seat in enumerate(seats)]
        if self._had_teams(last):
            for row, seat in zip(rows, seats, strict=True):
                row["team"] = seat.side.position + 1
        seated = {seat.player for seat in seats}
        for player in _regulars(self.game.group):
            if player not in seated:
                rows.append({**self._row(Seat(player=player), len(rows)), "playing": not last})
        return rows

    def _row(self, seat: Seat, index: int) -> _Row:
        player = seat.player
        return {
            "playing": True,
            "team": index % 2 + 1,
            "kind": "bot" if seat.is_bot else "player" if player else "guest",
            "name": player.name if player else seat.guest_name,
            "player": player.uid if player else "",
            "seat": seat.pk if self.play else None,
        }


def _recent_plays(group: Group) -> PlayQuerySet:
    nights = group.nights.filter(Exists(Play.objects.kept().filter(night=OuterRef("pk"))))
    return Play.objects.kept().filter(night__in=nights[:_RECENT_NIGHTS])


def _regulars(group: Group) -> list[Player]:
    """Those who played most recently. Anyone else is found by typing their name."""
    seats = Seat.objects.filter(side__play__in=_recent_plays(group)).order_by("-pk")
    recent = dict.fromkeys(seats.values_list("player", flat=True))
    recency = {pk: place for place, pk in enumerate(recent)}
    people = group.players.filter(archived_at=None, is_bot=False).order_by("pk")
    return sorted(people, key=lambda p: recency.get(p.pk, len(recency)))[:_REGULARS_SHOWN]
