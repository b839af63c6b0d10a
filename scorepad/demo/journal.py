"""Fills an empty database with two years of game nights, or up to twenty if they are many."""

import datetime
from collections.abc import Iterator
from random import Random

from django.core.files.base import ContentFile
from django.db import transaction

from journal.access import Visitor
from journal.batches import batches
from journal.models import (
    Game,
    Group,
    Night,
    Photo,
    Player,
    Seat,
    User,
    Watcher,
    WinRule,
)
from journal.models.fields import new_uid
from scorepad.demo import cast
from scorepad.demo.facts import EXPANSIONS, invent_facts
from scorepad.demo.pictures import DRAWN_GAMES, draw_table
from scorepad.demo.plays import invent_result
from scorepad.demo.shelves import add_shelves
from scorepad.forms.sheets.editor import save_sheet
from scorepad.models.sheets import sheet_for
from scorepad.pads.starting import game_called, start_play
from scorepad.rules.cells import LAYOUT, ROWS_IN_PLAY, Layout
from scorepad.system import bulk
from scorepad.transfer.formats.records import PlayRecord
from scorepad.transfer.writing.play_rows import Placed, insert_plays

_FEWEST_DAYS, _MOST_DAYS = 730, 7300
_PLAYS_A_NIGHT = 2.5
_PHOTOGRAPHED_NIGHTS = 9
_CAMPAIGN_NIGHTS = 40


@transaction.atomic
def create_sample_journal(play_count: int) -> User:
    """Returns the owner, who has no password. The same count gives the same scores."""
    random = Random(7)
    group = Group.objects.create()
    owner = User.objects.create_user(cast.PEOPLE[0].name)
    group.admit(owner, is_owner=True)
    people = [Player.named(group, person.name) for person in cast.PEOPLE]
    group.admit(User.objects.create_user(people[2].name))
    save_sheet(cast.OWN_SHEET, group)
    games = {sample: _add_game(group, sample) for sample in cast.GAMES}
    if play_count:
        nights = _add_nights(random, group, play_count)
        expansions = {base: group.games.create(name=name) for base, name in EXPANSIONS.items()}
        plays = _invent_plays(random, nights, games, expansions, people, play_count)
        game_ids = dict(group.games.values_list("uid", "pk"))
        for batch in batches(plays):
            insert_plays(group, batch, dict(group.players.values_list("uid", "pk")), game_ids)
        group.revise()
        _add_watchers(random, nights, people)
        _add_photos(random, nights[-_PHOTOGRAPHED_NIGHTS:])
        add_shelves(group, people)
        _leave_one_unfinished(games[cast.GAMES[0]], people[:3], owner)
        bulk.analyse()
    return owner


def _add_game(group: Group, sample: cast.SampleGame) -> Game:
    game = game_called(group, sample.name)
    game.min_players, game.max_players = sample.players
    game.minutes, game.win_rule, game.is_coop = sample.minutes, sample.win_rule, sample.is_coop
    game.save()
    return game


def _add_nights(random: Random, group: Group, play_count: int) -> list[Night]:
    span = min(max(play_count // 5, _FEWEST_DAYS), _MOST_DAYS)
    today = group.night_date()
    days = [today - datetime.timedelta(days=ago) for ago in range(1, span)]
    # Fridays come first, then Saturdays and Sundays. Only a very busy journal uses other days.
    days.sort(key=lambda day: (day.weekday() - 4) % 7 * 0.4 + random.random())
    count = max(1, round(play_count / _PLAYS_A_NIGHT))
    return Night.objects.bulk_create(
        Night(
            group=group,
            date=day,
            place=random.choice(cast.PLACES),
            title=random.choice(cast.TITLES) if random.random() < 0.3 else "",
            notes=random.choice(cast.NIGHT_NOTES) if random.random() < 0.3 else "",
        )
        for day in sorted(days[:count])
    )


def _invent_plays(
    random: Random,
    nights: list[Night],
    games: dict[cast.SampleGame, Game],
    expansions: dict[str, Game],
    people: list[Player],
    play_count: int,
) -> Iterator[Placed]:
    bot = Player.named(nights[0].group, cast.BOT, is_bot=True)
    sheets = {sample: sheet_for(game) for sample, game in games.items()}
    for index, night in enumerate(nights):
        count = play_count * (index + 1) // len(nights) - play_count * index // len(nights)
        came = [
            player
            for player, person in zip(people, cast.PEOPLE, strict=True)
            if random.random() < person.attendance
        ]
        if len(came) < 3:
            came = people[:3]
        evening = datetime.datetime.combine(night.date, datetime.time(19), datetime.UTC)
        age = index / len(nights)
        weights = [each.popularity if each.era[0] <= age < each.era[1] else 0 for each in games]
        for position, sample in enumerate(random.choices(list(games), weights, k=count), 1):
            game = games[sample]
            started_at = evening + datetime.timedelta(hours=4) * position / count
            play = PlayRecord(
                id=new_uid(),
                game=game.uid,
                date=night.date,
                win_rule=WinRule(game.win_rule),
                is_coop=game.is_coop,
                place=night.place,
                started_at=started_at,
                finished_at=started_at + datetime.timedelta(minutes=sample.minutes),
                notes=random.choice(cast.PLAY_NOTES) if random.random() < 0.08 else "",
            )
            invent_result(random, play, sample, sheets[sample], came, bot)
            expansion = expansions[sample.name].uid if sample.name in expansions else ""
            is_recent = len(nights) - index <= _CAMPAIGN_NIGHTS
            invent_facts(random, play, sample, expansion, is_recent)
            yield Placed(play, play.id, game.pk, night.pk, position)


def _add_photos(random: Random, nights: list[Night]) -> None:
    for night in nights:
        play = min(night.plays.all(), key=lambda play: play.game.name not in DRAWN_GAMES)
        # None stands for a photo of the whole table. The last night has two sides' photos too.
        whose = [None, *play.sides.all()[:2]] if night is nights[-1] else [None]
        for side in whose:
            picture = ContentFile(draw_table(random, play.game.name), "table.jpg")
            Photo.add(play, picture, "" if side else random.choice(cast.CAPTIONS), side)
    game = nights[0].group.games.get(name="Cascadia")
    game.cover = Photo.add(game, ContentFile(draw_table(random, game.name), "cover.jpg"))
    game.save()


def _add_watchers(random: Random, nights: list[Night], people: list[Player]) -> None:
    Watcher.objects.bulk_create(
        Watcher(night=night, player=people[-1]) for night in nights if random.random() < 0.1
    )


def _leave_one_unfinished(game: Game, players: list[Player], owner: User) -> None:
    pad = start_play(game, [[Seat(player=player)] for player in players], game.win_rule, False)
    first_sum = f"{pad.play.sides.all()[0].key}:total"
    pad.amend(
        {LAYOUT: Layout.TOTAL, ROWS_IN_PLAY: "", first_sum: "4 + 4 + 3"},
        Visitor(owner.username, owner),
    )
