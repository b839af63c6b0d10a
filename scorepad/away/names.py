"""Who and what a phone's ids stand for today."""

import hashlib
from collections.abc import Mapping
from typing import Any, TypeVar

from journal.language.folding import match_key
from journal.models import Game, Group, Label, Player, Seat
from journal.models.fields import DIGITS_TO_LETTERS, is_uid
from journal.search.game_names import other_names
from scorepad.pads.starting import game_called
from scorepad.transfer.formats.away_plays import AwayPlay, AwaySeat, Named
from scorepad.transfer.writing.ids import add_label

_Record = TypeVar("_Record", Game, Player)
_Label = TypeVar("_Label", bound=Label)


class Names:
    def __init__(self, group: Group, answers: Mapping[str, str]) -> None:
        """`answers` has, by a phone's id, "new" or the id of what it was said to be."""
        self._group, self._answers = group, answers

    def question(self, play: AwayPlay) -> dict[str, Any] | None:
        """Returns a question about the first new name that the journal has since gained too."""
        names: list[tuple[Any, Named]] = [(Player, person) for person in play.people]
        of_its_sheet = map(match_key, (play.rules.name, *other_names(play.rules)))
        if match_key(play.game.name) not in of_its_sheet:
            names.insert(0, (Game, play.game))
        for kind, named in names:
            is_answered = self._answers.get(named.id) == "new" or self.known(kind, named)
            if not is_answered and (namesake := kind.find(self._group, named.name)):
                about = kind._meta.model_name
                return {"about": about, "id": named.id, "name": named.name, "same": namesake.uid}
        return None

    def known(self, kind: type[_Record], named: Named) -> _Record | None:
        """Returns the record that the phone's id, or an answer about it, stands for."""
        answer = self._answers.get(named.id, "")
        uids = [answer if is_uid(answer) else named.id, second_uid(self._group, named.id)]
        found = kind._base_manager.filter(group=self._group, uid__in=uids).first()
        return found and found.survivor()

    def current_name(self, seat: AwaySeat) -> str:
        player = self.known(Player, seat.player) if seat.player else None
        return player.name if player else seat.name

    def game(self, named: Named) -> Game:
        """Returns the game, which is unsaved if it is new."""
        if known := self.known(Game, named):
            return known
        game = game_called(self._group, named.name)
        if game.pk and self._answers.get(named.id) == "new":
            game = Game(group=self._group, name=named.name)
        if not game.pk:
            game.uid = self._free_uid(Game, named)
        return game

    def teams(self, play: AwayPlay) -> list[list[Seat]]:
        """Returns unsaved seats. Where two players have been merged, the second sits as a guest."""
        teams: list[list[Seat]] = []
        seated = set()
        for side in play.sides:
            teams.append([])
            for seat in side.seats:
                player = self._player(seat.player) if seat.player else None
                if player and player not in seated:
                    seated.add(player)
                    teams[-1].append(Seat(player=player))
                else:
                    teams[-1].append(Seat(guest_name=seat.name))
        return teams

    def expansions(self, play: AwayPlay, game: Game) -> set[Game]:
        """Saves the new ones. A namesake is used without a question, as it is at home."""
        games = set()
        for named in play.expansions:
            expansion = self.game(named)
            if not expansion.pk:
                expansion.save()
            games.add(expansion)
        return games - {game}

    def label_name(self, kind: type[Label], named: Named) -> str:
        found = kind.with_uid(self._group.pk, named.id)
        return found.name if found else named.name

    def label(self, kind: type[_Label], named: Named, game: Game) -> _Label:
        """It goes by name in the end, since the id may be that of another game's label."""
        name = self.label_name(kind, named)
        add_label(kind, name, named.id, group_id=self._group.pk, game_id=game.pk)
        return kind.named(name, game)

    def _player(self, named: Named) -> Player:
        if known := self.known(Player, named):
            return known
        player = Player.add(self._group, named.name)
        player.uid = self._free_uid(Player, named)  # The phone's next play finds them by it.
        player.save(update_fields=["uid"])
        return player

    def _free_uid(self, kind: type[_Record], named: Named) -> str:
        is_taken = kind._base_manager.filter(uid=named.id).exists()
        return second_uid(self._group, named.id) if is_taken else named.id


def second_uid(group: Group, uid: str) -> str:
    """Returns a stand-in for a phone's id that is taken, as by an import into another journal."""
    return (
        hashlib.sha256(f"{group.uid}{uid}".encode()).hexdigest()[:20].translate(DIGITS_TO_LETTERS)
    )
