"""Finds the games, players and labels that a program names, each by its id or by its name."""

from journal.language.folding import match_key
from journal.models import Game, Group, Label, Player
from journal.models.fields import is_uid
from scorepad.pads.starting import game_called
from scorepad.system.api_errors import ApiError


def game_named(group: Group, text: str, field: str) -> Game:
    """A new one is not saved yet."""
    _refuse_namesakes(Game, group, text, field)
    game = game_called(group, text)
    if not game.pk:
        _refuse_an_id(text, field)
    return game


def player_named(group: Group, text: str, field: str) -> Player:
    """A new one is added, so call it inside the play's transaction."""
    if known := Player.with_uid(group.pk, text):
        return known
    _refuse_namesakes(Player, group, text, field)
    if not Player.find(group, text):
        _refuse_an_id(text, field)
    return Player.named(group, text)


def label_name(kind: type[Label], group: Group, text: str, field: str) -> str:
    """The forms know a place, a campaign, a scenario or a role only by its name."""
    if known := kind.with_uid(group.pk, text):
        return known.name
    _refuse_an_id(text, field)
    return text


def label_names(kind: type[Label], group: Group, texts: list[str], field: str) -> list[str]:
    return [label_name(kind, group, text, f"{field}.{index}") for index, text in enumerate(texts)]


def _refuse_namesakes(kind: type[Game | Player], group: Group, name: str, field: str) -> None:
    found = kind.objects.filter(group=group, name_key=match_key(name)).order_by("pk")
    ids = [record.uid for record in found]
    if len(ids) > 1:
        raise ApiError(field, f"Several are called “{name}”. Give one's id: {', '.join(ids)}.")


def _refuse_an_id(text: str, field: str) -> None:
    """An id that leads nowhere must not become someone's name."""
    if is_uid(text):
        raise ApiError(field, "This token's journal has nothing with that id.")
