"""A log in the proportions of a real hobbyist's, where a few games and people have most plays."""

import datetime
import json
from random import Random

from tests.helpers.transfer.samples import bgstats, scored

OWNER = 10
REGULARS = range(11, 20)
VISITORS = range(20, 310)
_GAMES = range(10, 510)
_PLACES = range(1, 15)
_HEAD_COUNTS = {2: 18, 3: 36, 4: 24, 5: 14, 6: 6, 7: 2}  # Each has its share of 100 plays.
_LAST_NIGHT = datetime.date(2026, 5, 30)


def lifelike_plays(count):
    """A BG Stats export of 500 games and 300 people, who are called "Player 10" and so on."""
    random = Random(7)
    plays, date = [], _LAST_NIGHT
    while len(plays) < count:
        people, place = _company(random), _often_the_first(random, _PLACES)
        for _ in range(random.randint(1, 5)):
            plays.append(_play(random, people, playDate=f"{date} 20:00:00", locationRefId=place))
        date -= datetime.timedelta(days=random.randint(1, 2))
    games = [
        {"id": n, "uuid": f"G{n}", "name": f"Game {n}", "cooperative": _is_coop(n)} for n in _GAMES
    ]
    everyone = (OWNER, *REGULARS, *VISITORS)
    players = [{"id": n, "uuid": f"P{n}", "name": f"Player {n}"} for n in everyone]
    export = json.loads(bgstats(*plays[:count], games=games, players=players))
    return json.dumps(export | {"locations": [{"id": n, "name": f"Place {n}"} for n in _PLACES]})


def _company(random):
    [head_count] = random.choices(list(_HEAD_COUNTS), list(_HEAD_COUNTS.values()))
    people = {OWNER} if random.random() < 0.9 else set()
    while len(people) < head_count:
        people.add(random.choice(REGULARS if random.random() < 0.75 else VISITORS))
    return sorted(people)


def _play(random, people, **facts):
    game = _often_the_first(random, _GAMES)
    if _is_coop(game):
        won = random.random() < 0.6
        lines = [(person, "", won) for person in people]
    else:
        scores = [random.randint(20, 120) for _ in people]
        lines = [
            (person, str(score), score == max(scores))
            for person, score in zip(people, scores, strict=True)
        ]
    minutes = random.choice([0, random.randint(15, 120)])
    return scored(*lines, gameRefId=game, durationMin=minutes, **facts)


def _is_coop(game):
    return game % 6 == 0


def _often_the_first(random, choices):
    """The second is chosen half as often as the first, the third a third as often, and so on."""
    return random.choices(choices, [1 / place for place in range(1, len(choices) + 1)])[0]
