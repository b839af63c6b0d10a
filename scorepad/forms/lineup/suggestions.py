"""The line-up that a form starts from: a play's own, or the likeliest for a new one."""

from functools import cached_property
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q

from journal.language.folding import match_key
from journal.models import Copy, Game, Group, Night, Play, Player, Seat
from journal.models.nights import who_came
from journal.nights.planning import expected_tonight
from journal.search import recent_names
from journal.search.game_names import other_names
from scorepad.forms.lineup import past_plays
from scorepad.forms.lineup.past_plays import PastPlay, PastSeat
from scorepad.rules.sheets import built_in_sheets
from scorepad.translation.local_names import featured_first, local_name

_PEOPLE_SHOWN = 8
_REGULARS_SHOWN = 12
_FEWEST_OTHERS = 4
_REGULAR = 1 / 6  # A regular has at least this share of the chance of whoever plays most.


class SuggestedSeat(NamedTuple):
    seat: Seat
    team: int
    is_ticked: bool


class Suggestion:
    def __init__(
        self, game: Game, play: Play | None, night: Night | None, like: Play | None = None
    ) -> None:
        """`night` is the night of the new play, if that exists yet."""
        self.game = game
        self.play = play
        self.like = like
        self._night = night

    @cached_property
    def players(self) -> dict[int, Player]:
        return {player.pk: player for player in self.game.group.players.order_by("pk")}

    @cached_property
    def place(self) -> str:
        """Where that night is or, for its first play, where the group usually plays."""
        night = self._night
        if night and (place := night.latest_place()):
            return place
        # If its plays have no place, then someone has cleared the usual one.
        return "" if night and night.plays.kept().exists() else self.places.usual

    @cached_property
    def places(self) -> past_plays.Places:
        return past_plays.places(self._of_group)

    def rules(self) -> dict[str, str]:
        play = self.play or self.like
        rules = play if play and play.game == self.game else self.game
        if rules.is_coop:
            return {"win_rule": rules.win_rule, "sides": "coop"}
        return {"win_rule": rules.win_rule, "sides": "teams" if self._teams else "alone"}

    def used(self) -> dict[str, bool]:
        """Says which choices the group has lately made with this game."""
        plays = self._of_game
        return {
            "played": bool(plays),
            "win_rule": len({play.win_rule for play in plays}) > 1,
            "sides": len({play.sides for play in plays}) > 1,
            "turns": any(seat.turn for play in plays for seat in play.seats),
            "guests": any(not seat.player for play in plays for seat in play.seats),
            "minutes": any(play.minutes for play in plays),
            "rounds": any(play.rounds for play in plays),
        }

    def seats(self) -> list[SuggestedSeat]:
        """Returns the likely people, ticked, and then the others who are likeliest to join."""
        ticked = self.play.seats() if self.play else self._likely_people()
        others = [Seat(player=player) for player in self._others(ticked)]
        is_first_play = not (ticked or self.play or self._of_group or self._watchers)
        return [
            SuggestedSeat(
                seat,
                team=self._teams.get(_identity(seat), index % 2 + 1),
                is_ticked=index < len(ticked) or is_first_play,
            )
            for index, seat in enumerate([*ticked, *others])
        ]

    @cached_property
    def _of_group(self) -> list[PastPlay]:
        return past_plays.plays_of_group(self.game.group)

    @cached_property
    def _of_game(self) -> list[PastPlay]:
        return past_plays.plays_of_game(self.game, self._of_group)

    @cached_property
    def _company(self) -> past_plays.Company:
        plays = {play.pk: play for play in [*self._of_group, *self._of_game]}
        place = self.place or next(iter(self.places.likely), "")
        return past_plays.company(list(plays.values()), self.game, place)

    @cached_property
    def _watchers(self) -> set[int]:
        night = self._night
        return set(night.watchers.values_list("player", flat=True)) if night else set()

    @cached_property
    def _teams(self) -> dict[object, int]:
        """Each person's team in the game's last play, if that had teams."""
        if last := self.play or self.like:
            seats = last.seats() if last.has_teams else []
            return {_identity(seat): seat.side.position + 1 for seat in seats}
        if not (self._of_game and self._of_game[0].sides == "teams"):
            return {}
        return {_identity(self._seat(each)): each.side + 1 for each in self._of_game[0].seats}

    def _likely_people(self) -> list[Seat]:
        if self.like:
            return self.like.seats()
        night = self._night
        if night and not night.is_tonight:
            plays = night.plays.kept().with_results()
            # Until a past night has a play, nobody is known to have only watched.
            listed = [each for each in self.players.values() if each.pk in self._watchers]
            if came := who_came((play.seats() for play in plays), () if plays else listed):
                return came
        elif night and night.is_planned and (expected := expected_tonight(self.game.group)):
            return expected
        of_night = (play for play in self._of_group if night and play.night == night.pk)
        table = next(of_night, None) or self._company.table
        if table is None:
            return []
        return [
            seat
            for seat in map(self._seat, table.seats)
            if not (seat.player and seat.player.archived_at)
            and (table.game == self.game.pk or not seat.is_bot)  # A bot belongs to its game.
            and (seat.player_id not in self._watchers or (night and table.night == night.pk))
        ]

    def _others(self, ticked: list[Seat]) -> list[Player]:
        """Whoever has come that night is first. Anyone left out is found by typing their name."""
        seated = {seat.player_id for seat in ticked}
        of_night = (play for play in self._of_group if self._night and play.night == self._night.pk)
        came = {seat.player for play in of_night for seat in play.seats} | self._watchers
        chances = self._company.chances
        people = [
            player
            for player in self.players.values()
            if not (player.archived_at or player.is_bot or player.pk in seated)
        ]
        people.sort(key=lambda player: (player.pk not in came, -chances.get(player.pk, 0)))
        least = _REGULAR * max(chances.values(), default=0)
        regulars = sum(each.pk in came or chances.get(each.pk, 0) >= least for each in people)
        room = min(regulars, _REGULARS_SHOWN - len(ticked))
        return people[: max(room, _PEOPLE_SHOWN - len(ticked), _FEWEST_OTHERS)]

    def _seat(self, past: PastSeat) -> Seat:
        return Seat(
            pk=past.pk, player=self.players.get(past.player or 0), guest_name=past.guest_name
        )


def games_to_offer(group: Group, count: int) -> list[Game]:
    """Returns the journal's games, the last played first, then those that only a sheet knows."""
    plays = Play.objects.kept().filter(game=OuterRef("pk"))
    as_expansion = Play.expansions.through.objects.filter(game=OuterRef("pk"))
    copies = Copy.objects.filter(game=OuterRef("pk"), deleted_at=None)
    is_at_hand = Exists(copies.filter(status=Copy.Status.OWNED)) | ~Exists(copies)
    playable = Exists(plays) | (~Exists(as_expansion) & is_at_hand & Q(is_expansion=False))
    games = list(recent_names.games(group).filter(playable).select_related("cover")[:count])
    return games if len(games) == count else [*games, *games_of_sheets(group)][:count]


def games_of_sheets(group: Group) -> list[Game]:
    """Returns an unsaved game for each sheet whose game the journal does not have."""
    known = Game._base_manager.filter(group=group, deleted_at=None)
    rows = list(known.values_list("name_key", "bgg_id"))
    own = list(group.ownsheets.kept())
    names = {name for name, _ in rows} | {each.name_key for each in own if each.game_id}
    ids = {bgg_id for _, bgg_id in rows} - {None}
    games = []
    for sheet in [*(each.sheet for each in own), *featured_first(built_in_sheets().values())]:
        keys = {match_key(name) for name in (sheet.name, *other_names(sheet))}
        if names.isdisjoint(keys) and sheet.bgg_id not in ids:
            names.add(match_key(sheet.name))
            facts = sheet.model_dump(include={"win_rule", *Game.FACTS})
            games.append(Game(group=group, name=local_name(sheet), **facts))
    return games


def _identity(seat: Seat) -> object:
    return seat.player_id or (seat.guest_name, seat.pk)
