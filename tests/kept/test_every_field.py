"""Each format from 2 on also keeps a journal that uses every field. See `make_every_field.py`."""

import json
import re
from pathlib import Path

import pytest
from django.urls import reverse

from journal.models import Group
from scorepad.rules.sheets import load_sheet
from tests.helpers.journals import everything_in
from tests.helpers.servers import Server, Visitor, succeed
from tests.helpers.transfer.logs import bring, results


@pytest.fixture(params=["format-2", "format-3"])
def kept(request):
    return Path(__file__).parent / request.param / "every-field"


def as_far_as(then, now):
    """A later version may add fields."""
    if isinstance(then, dict) and isinstance(now, dict):
        return {key: as_far_as(then[key], now[key]) for key in then if key in now}
    if isinstance(then, list) and isinstance(now, list):
        return [*map(as_far_as, then, now), *now[len(then) :]]
    return now


def as_in_format_2(goal, name, value):
    """Puts a condition of a goal's filter in the field that format 2 had for it."""
    if name == "game":
        goal.setdefault("games", []).append(value)
    else:
        goal[name] = value


def with_one_scenario(play):
    """Puts a play's only scenario in the field that format 2 had for it."""
    (play["scenario"],) = play["scenarios"] or [None]


def put_rows_as_in_format_2(rows, scenario_links):
    for (model, _pk), fields in rows.items():
        if model == "journal.storedcondition":
            kind = "challenge" if fields["challenge"] else "season"
            goal = rows[f"journal.{kind}", fields[kind]]
            as_in_format_2(goal, fields["name"], fields[fields["name"]])
        if model == "journal.play":
            with_one_scenario(fields)
        for step in fields.get("steps", ()):
            if step["model"] == "journal.Play_scenarios":  # Format 2 changed the plays themselves.
                plays = [scenario_links["journal.play_scenarios", pk]["play"] for pk in step["ids"]]
                step.update(model="journal.Play", ids=plays)


def put_list_as_in_format_2(everything):
    for goal in (*everything["Challenge"], *everything["Season"]):
        for condition in goal["filter"]:
            as_in_format_2(goal, *condition.split("="))
    for _night, _watchers, plays in everything["nights"]:
        for fields, *_contents in plays:
            with_one_scenario(fields)


def by_key(text):
    return {(row["model"], row["pk"]): row["fields"] for row in json.loads(text)}


def dumped(data, *labels):
    return by_key(succeed(data, "dumpdata", *labels))


@pytest.mark.slow
def test_a_backup_has_every_row_and_its_sentences_find_their_translations(kept, tmp_path):
    succeed(tmp_path, "restore", kept / "backup.zip")
    then = by_key((kept / "rows.json").read_text("utf-8"))
    now = dumped(tmp_path, "journal", "scorepad", "--all")
    if kept.parent.name == "format-2":
        put_rows_as_in_format_2(now, dumped(tmp_path, "journal.Play_scenarios"))
    assert as_far_as(then, now) == then

    with Server(tmp_path, "serve") as server:
        owner = Visitor.signed_in(server)
        owner.post("/account/language/", language="de")
        assert "Sammy mit Sam zusammengeführt." in owner.read("/deleted/")
        report = owner.read(reverse("import", args=[then["scorepad.import", 1]["uid"]]))
        assert "„soon“ ist kein vollständiges Datum" in report
        for (model, _pk), fields in then.items():
            if model in ("journal.play", "journal.night"):
                path = f"/{model.removeprefix('journal.')}s/{fields['uid']}/"
                assert owner.get(path).status in (200, 302), path


@pytest.mark.django_db
def test_an_archive_brings_all_that_its_journal_held(kept):
    bring(journal := Group.objects.create(), (kept / "archive.zip").read_bytes())
    listed = (kept / "archived.json").read_text()
    now = json.loads(json.dumps(everything_in(journal), default=str))
    if kept.parent.name == "format-2":
        # Its list names five models by the modules that they were in.
        listed = re.sub(r"<class '[\w.]+\.(\w+)'>", r"\1", listed)
        put_list_as_in_format_2(now)
    then = json.loads(listed)
    assert as_far_as(then, now) == then
    assert any(line.endswith("Mine: Dev 19 won, ? 9") for line in results(journal))


def test_a_sheet_with_formulas(kept):
    assert load_sheet(kept / "mine.toml").rows[2].formula == "4 * min(gems, bats)"
