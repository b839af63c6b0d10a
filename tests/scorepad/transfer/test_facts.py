"""Roles, turns, scenarios, expansions, places and lengths, in and out."""

import json
from urllib.parse import unquote

import pytest

from journal.models import Game, Group, Label, Play
from scorepad.transfer.exporting.bgstats_link import bgstats_link
from scorepad.transfer.writing.undoing import undo
from tests.helpers.forms import editing
from tests.helpers.log_forms import correcting, facts_in_words, logging
from tests.helpers.transfer.logs import archived, bring, exported, rows
from tests.helpers.transfer.samples import bgg, bgstats, scored

MOSAIC = {"id": 3, "uuid": "G3", "name": "Mosaic"}
FULL = scored(
    (1, "9", 1, {"role": "Red\N{FULLWIDTH SOLIDUS}Fox", "startPlayer": True}),
    (4, "5", 0, {"role": "Blue", "startPosition": "2"}),
    board="Grey",
    expansionPlays=[{"gameRefId": 3}],
    durationMin=40,
    locationRefId=1,
    comments="Close.",
    playDate="2026-02-13 10:00:00",
)
LOG = bgstats(FULL, games=[MOSAIC])
FACTS = "Home | Grey | 40 min | Mosaic | Dev: Fox, Red, turn 1 | Guest: Blue, turn 2"
OLD_NOTES = (
    "Close.\nVariant: Grey\nExpansions: Mosaic\n"
    "Roles: Dev (Red\N{FULLWIDTH SOLIDUS}Fox), Guest (Blue)\nLength: 40 min"
)


@pytest.fixture
def old(table):
    """As format 1 imported it."""
    bare = scored((1, "9", 1), (4, "5", 0), playDate=FULL["playDate"], comments=OLD_NOTES)
    bring(table.group, bgstats(bare))
    return Play.objects.get()


def test_bg_stats_fills_fields_and_not_notes_and_its_undo_leaves_nothing(table):
    source = bring(table.group, LOG)
    assert (facts_in_words(Play.objects.get()), Play.objects.get().notes) == (FACTS, "Close.")
    assert bring(table.group, LOG).outcome.filled == 0
    undo(source)
    assert not any(model._base_manager.exists() for model in (Game, *Label.__subclasses__()))


def test_roles_turns_a_time_and_a_nights_place_that_were_cleared_stay_so(table):
    file = bgstats(FULL | {"playDate": "2026-02-13 20:00:00"}, games=[MOSAIC])
    bring(table.group, file)
    play = Play.objects.get()
    form = correcting(table, play).row("Dev", roles="", turn="")
    form.set(**{key: "" for key in form.values if key.endswith("-turn")}).save()
    editing(table.client, "play_edit", play).send(time="")
    editing(table.client, "night_edit", play.night).send(place="")
    bring(other := Group.objects.create(), archived(table.group))
    for journal in (table.group, other):
        assert bring(journal, file).outcome.filled == 0
        assert facts_in_words(journal.plays.get()) == "Grey | 40 min | Mosaic | Guest: Blue"
        assert journal.plays.get().started_at is None


def test_boardgamegeek_does_too(table):
    players = [{"name": "Dev", "color": "Red", "startposition": 1}, {"name": "Kit"}]
    bring(table.group, bgg({"players": players, "length": 25, "location": "Inn"}, {"length": 0}))
    assert [*map(facts_in_words, Play.objects.all())] == ["Inn | 25 min | Dev: Red, turn 1", ""]


@pytest.mark.parametrize(
    ("text", "facts"),
    [
        (
            "date,game,player,score,faction,turn order,map,expansions,campaign,minutes\n"
            '2026-02-13,Root,Dev,30,Cat,2,Lake,"Moles, Rats",War,50\n'
            "2026-02-13,Root,Kit,20,Owl,1,,,,",
            "Lake | War | 50 min | Moles | Rats | Dev: Cat, turn 2 | Kit: Owl, turn 1",
        ),
        (
            "date,game,Dev,Kit,First player,Scenario,Expansion\n2026-02-13,Root,30,25,kit,12,none",
            "12 | Kit: turn 1",
        ),
        ("date,game,Dev,Kit,Expansion\n2026-02-13,Root,30,25,yes", ""),
    ],
)
def test_a_spreadsheet_does_too(table, text, facts):
    bring(table.group, text)
    assert facts_in_words(Play.objects.get()) == facts


def test_importing_again_fills_what_is_empty_and_takes_out_the_importers_lines(table, old):
    Play.objects.update(notes=f"{OLD_NOTES}\nLength: 40 minutes too long")
    source = bring(table.group, LOG)
    assert (source.outcome.plays, source.outcome.filled) == (0, 1)
    assert facts_in_words(old) == FACTS
    assert Play.objects.get().notes == "Close.\nLength: 40 minutes too long"
    assert "Fox 1" in table.read(old.game)
    undo(source)
    assert facts_in_words(old) == ""
    assert Play.objects.get().notes.startswith(OLD_NOTES)
    assert not Game.find(table.group, "Mosaic")


def test_what_was_typed_here_stays_and_so_does_the_line_that_says_otherwise(table, old):
    correcting(table, old).facts(scenario="Black").row("Dev", roles="Green").save()
    bring(table.group, LOG)
    assert (
        facts_in_words(old)
        == "Home | Black | 40 min | Mosaic | Dev: Green, turn 1 | Guest: Blue, turn 2"
    )
    assert [line.partition(":")[0] for line in Play.objects.get().notes.splitlines()] == [
        "Close.",
        "Variant",
        "Roles",
    ]


def test_a_corrected_row_keeps_the_facts_that_were_typed_here(table):
    bring(table.group, "date,game,Dev,Mara\n2020-01-02,Go,51,40")
    correcting(table, Play.objects.get()).facts(place="Inn").row("Dev", roles="Black").save()
    bring(
        table.group, "date,game,Dev,Mara\n2020-01-03,Go,51,40", choices={"correction": "overwrite"}
    )
    play = Play.objects.get()
    assert (str(play.night.date), facts_in_words(play)) == ("2020-01-03", "Inn | Dev: Black")


def test_the_csv_ends_with_them_and_imports_back_unchanged(table):
    form = logging(table).row("Dev", roles='=Red, "a; b"', turn=1, won=True)
    facts = {"scenario": "no", "campaign": "1", "new_expansions": '"Cats, dogs", X; Y'}
    play = form.facts(place="Inn", minutes=75, **facts).save()
    logging(table, "Go").facts(place="Home").save()
    first = rows(table.group)[0]
    assert [*first][-10:] == [
        "finished_at",
        "role",
        "first",
        "scenario",
        "expansions",
        "minutes",
        "campaign",
        "rounds",
        "online",
        "tags",
    ]
    assert [row["first"] for row in rows(table.group)] == ["yes", "no", "no", "no"]
    assert first["role"] == '\'=Red; "a; b"'
    assert bring(table.group, exported(table.group)).outcome.filled == 0
    bring(other := Group.objects.create(), exported(table.group))
    assert facts_in_words(other.plays.first()) == facts_in_words(play)


def test_send_to_bg_stats_carries_them(table):
    bring(table.group, LOG)
    sent = json.loads(unquote(bgstats_link(Play.objects.get()).partition("=")[2]))
    assert (sent["location"], sent["board"], sent["durationMin"]) == ("Home", "Grey", 40)
    assert sent["comments"] == "Played with Mosaic.\nClose."
    assert [(p["role"], p["startPlayer"]) for p in sent["players"]] == [
        ("Fox\N{FULLWIDTH SOLIDUS}Red", True),
        ("Blue", False),
    ]
