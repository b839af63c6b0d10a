"""Seeded filters on the demo's journal, each compared with a plain count of the stored rows."""

import csv
import io
import re
from itertools import permutations
from random import Random
from urllib.parse import urlencode

from django.http import QueryDict

from journal.filters.filter import Filter
from journal.models import Copy
from tests.helpers.journal.history import listed_plays, signed_in_with_some_kept_out
from tests.helpers.markup import words
from tests.helpers.random_runs import cases

FILTERS = cases(120)
ALL_OF = ("player", "winner", "new_to", "result", "contestant", "ahead", "level", "partners")
ALL_OF += ("turn", "cards")
OTHER_NAMES = ("without", "without_expansion", "start", "end", "only", "between")


class Stored:
    """What a filter may ask of one play, as the values that match it under each name."""

    def __init__(self, play, owners, firsts):
        self.play, self.date = play, play.night.date
        seats = [(side, seat) for side in play.sides.all() for seat in side.seats.all()]
        people = [(side, seat) for side, seat in seats if not seat.is_bot]
        self.people = {seat.player.uid if seat.player else seat.pk for _, seat in people}
        modes = {"coop"} if play.is_coop else set()
        if not play.is_coop:
            modes.add("competitive" if len({side for side, _ in people}) > 1 else "solo")
        counted_as = "versus" if "competitive" in modes else min(modes)
        new_to = {who for who in {*self.people, "us"} if (who, play.game) not in firsts}
        if play.in_stats:
            firsts |= {(who, play.game) for who in new_to}
        tagged = [play, play.game, play.place, *(seat.player for _, seat in seats)]
        is_online = "Digital" in play.tags or (play.place and play.place.is_online)
        self.values = {
            "game": {play.game.uid},
            "place": uids([play.place]),
            "scenario": uids(play.scenarios.all()),
            "campaign": uids([play.campaign]),
            "expansion": uids(play.expansions.all()),
            "role": uids(role for _, seat in people for role in seat.roles.all()),
            "tag": {tag for each in tagged if each for tag in each.tags} or {"none"},
            "online": {"yes" if is_online else "no"},
            "designer": set(filter(None, play.game.designers.split(", "))),
            "published": {str(play.game.year)} if play.game.year else set(),
            "players": {str(len(people))},
            "month": {str(self.date.month)},
            "weekday": {str(self.date.isoweekday())},
            "mode": modes | ({"solo"} if len(people) == 1 else set()),
            "stats": {"in" if play.in_stats else "out"},
            "owner": owners.get(play.game_id, set()),
            "has": {"photos"} if play.photos.all() else set(),
            "player": uids(seat.player for _, seat in seats) - {"none"},
            "winner": uids(seat.player for side, seat in seats if side.won) - {"none"},
            "new_to": {who for who in new_to if isinstance(who, str) and play.in_stats},
            "timed": {"yes"} if play.minutes else set(),
            "counted_as": {counted_as},
            "role_of": {
                f"{role.uid}/{seat.player.uid}"
                for _, seat in people
                for role in seat.roles.all()
                if seat.player
            },
            "turn": turns(people),
            **scores(play, people),
            **outcomes(play, people, is_versus=counted_as == "versus"),
        }

    def matches(self, query):
        return all(self._has(name, set(values), query) for name, values in query.items())

    def _has(self, name, wanted, query):
        match name:
            case "start":
                return str(self.date) >= min(wanted)
            case "end":
                return str(self.date) <= min(wanted)
            case "between":
                first, last = (end.split(".") for end in min(wanted).split("/"))
                own = (str(self.date), self.play.position)
                return (first[0], int(first[1])) <= own <= (last[0], int(last[1]))
            case "without":
                return not wanted & self.values["player"]
            case "without_expansion":
                return not wanted & self.values["expansion"]
            case "only":
                return self.people <= set(query["player"])
        if name in ALL_OF:
            return wanted <= self.values[name]
        return bool(wanted & self.values[name])


def turns(people):
    """A side's turn is its first seat's. None counts unless it is known who went first."""
    firsts = {
        min((seat.turn for own, seat in people if own == side and seat.turn), default="later")
        for side, _ in people
    }
    return set(map(str, firsts)) if 1 in firsts else set()


def scores(play, people):
    """The values that say what was scored. The demo has no score that is left out as doubtful."""
    is_scored = play.decided_by != "abandoned" and any(side.score for side in play.sides.all())
    if not is_scored or play.win_rule == "no_points":
        return {"scored": set(), "row": set(), "cards": set()}
    rows = {row["row"] for side, _ in people for row in side.breakdown if float(row["value"])}
    findings = play.pad.findings if hasattr(play, "pad") else {}
    return {
        "scored": {play.win_rule},
        "row": {key.removeprefix("row.") for key in rows if key.startswith("row.")},
        "cards": {seat.player.uid for side, seat in people if seat.player and side.key in findings},
    }


def outcomes(play, people, is_versus):
    """The values that say how a play ended. The demo has no blank column beside several scores."""
    sides = {side for side, _ in people}
    is_decided = play.decided_by != "abandoned" and any(side.won is not None for side in sides)
    winners = sum(bool(side.won) for side in sides) if is_decided else 0
    results = {"any": is_decided, "won": winners, "shared": is_versus and winners > 1}
    values = {name: set() for name in ("contestant", "ahead", "level", "partners")}
    named = [(side, seat.player.uid) for side, seat in people if seat.player and is_decided]
    if is_versus:
        values["contestant"] = {uid for _, uid in named}
    for (own, one), (theirs, other) in permutations(named, 2):
        if own == theirs:
            values["partners"].add(f"{one}/{other}")
        elif is_versus and is_ahead(own, theirs):
            values["ahead"].add(f"{one}/{other}")
        elif is_versus and not is_ahead(theirs, own):
            values["level"].add(f"{one}/{other}")
    return {**values, "result": {name for name, holds in results.items() if holds}}


def is_ahead(side, other):
    if side.won or other.won:
        return not other.won
    return bool(side.rank and other.rank) and side.rank < other.rank


def uids(records):
    return {record.uid for record in records if record} or {"none"}


def tag_some(group):
    """Each kind gets a tag of its own, and one that the other kinds have too."""
    for rows, step in ((group.plays, 7), (group.players, 4), (group.places, 2)):
        ids = list(rows.order_by("pk").values_list("pk", flat=True))[step - 1 :: step]
        rows.filter(pk__in=ids[::2]).update(tags=[f"Every {step}", "Shared"])
        rows.filter(pk__in=ids[1::2]).update(tags=["Shared"])


def describe_some(group):
    """Some plays are online by their place and some by a tag, and some games have credits."""
    plays, games, places = (
        list(rows.order_by("pk").values_list("pk", flat=True))
        for rows in (group.plays, group.games, group.places)
    )
    group.plays.filter(pk__in=plays[::11]).update(tags=["Digital"])
    group.places.filter(pk=places[-1]).update(is_online=True)
    group.games.filter(pk__in=games[::3]).update(year=2018, designers="A. Vale, R. Moss")
    group.games.filter(pk__in=games[1::3]).update(year=2019, designers="R. Moss")


def stored_plays(group):
    owners = {}
    for copy in Copy.objects.filter(status="owned", deleted_at=None).select_related("player"):
        owners.setdefault(copy.game_id, {"anyone"}).add(copy.player.uid)
    plays = group.plays.finished().with_facts().with_photos().order_by("night__date", "position")
    firsts = set()
    return [Stored(play, owners, firsts) for play in plays]


def drawn(random, plays, wanted=None):
    """A filter that is made from two plays, so that it often finds some and seldom finds all."""
    one, other = random.sample(plays, 2)
    names, query = random.sample([*one.values, *OTHER_NAMES], 3), {}
    if wanted:
        one = random.choice([play for play in plays if play.values.get(wanted, True)])
        names[0] = wanted
    for name in names:
        if name in ("start", "end"):
            query[name] = [str((min if name == "start" else max)(one.date, other.date))]
        elif name == "between":
            ends = sorted((each.date, each.play.position) for each in (one, other))
            query[name] = ["/".join(f"{date}.{position}" for date, position in ends)]
        elif name == "only":
            query |= {"only": ["yes"], "player": sorted(one.values["player"])}
        elif name == "without_expansion":
            used = {uid for play in plays for uid in play.values["expansion"]} - {"none"}
            query[name] = [random.choice(sorted(used))]
        elif name == "without":
            query[name] = sorted(other.values["player"] - one.values["player"])[:2]
        else:
            values = sorted(one.values[name])[:1] + sorted(other.values[name])[:1]
            query[name] = values[: random.choice([1, 1, 2])]
    return {name: values for name, values in query.items() if values}


def test_lists_exports_and_figures_equal_a_plain_count(sample_owner):
    client, group = signed_in_with_some_kept_out(sample_owner)
    tag_some(group)
    describe_some(group)
    plays, random, narrowed_by = stored_plays(group), Random(26), set()
    every_name = {*plays[0].values, *OTHER_NAMES}
    for number in range(2 * FILTERS):
        if number >= FILTERS and narrowed_by == every_name:
            break
        # A rare or a broad name seldom gives a short list, so the last draws ask for it.
        query = drawn(random, plays, min(every_name - narrowed_by) if number >= FILTERS else None)
        text = urlencode(query, doseq=True)
        found = [each.play for each in plays if each.matches(query)]
        by_size = sorted(found, key=lambda play: sum(not seat.is_bot for seat in play.seats()))
        listed = listed_plays(client, f"/plays/?{text}&sort=players")
        assert listed == [play.uid for play in reversed(by_size)], query

        counted = [play for play in found if play.in_stats]
        stats = words(client.get(f"/stats/?{text}"))
        figures = re.search(r"(\d+) plays? (\d+) nights? (\d+) games?", stats)
        assert [*map(int, figures.groups() if figures else "000")] == [
            len(counted),
            len({play.night_id for play in counted}),
            len({play.game_id for play in counted}),
        ], query

        if 0 < len(found) < 30:
            file = b"".join(client.get(f"/export/csv/?{text}")).decode("utf-8-sig")
            exported = [row[0] for row in csv.reader(io.StringIO(file))][1:]
            assert [*dict.fromkeys(exported)] == [play.uid for play in found], query
            narrowed_by |= query.keys()
    assert narrowed_by == every_name


def test_a_count_from_another_filter_equals_a_count_from_the_start(sample_owner):
    _, group = signed_in_with_some_kept_out(sample_owner)
    tag_some(group)
    plays, random = stored_plays(group), Random(26)
    for _ in range(FILTERS):
        texts = [urlencode(drawn(random, plays), doseq=True) for _ in range(2)]
        one, other = (Filter.read(group, QueryDict(text)) for text in texts)
        for condition in other.conditions:
            for chosen, start in permutations([one, one.plus(condition)]):
                assert chosen.count_from(start) == len(chosen.plays), texts
