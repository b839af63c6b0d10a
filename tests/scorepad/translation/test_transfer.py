import io
import json
import zipfile
from unittest import mock

import pytest
from django.core.files.base import ContentFile
from django.core.management import call_command
from django.utils import translation

from journal.language.sentences import Sentence
from journal.models import Game, Play
from scorepad.models import Import, old_reports
from scorepad.system import jobs
from scorepad.transfer.exporting.bgstats_link import bgstats_link
from scripts.translations import forms_of, messages_in_source
from tests.helpers.languages.pseudo import unmarked
from tests.helpers.markup import words
from tests.helpers.paths import KEPT_FORMATS
from tests.helpers.tables import Table
from tests.helpers.transfer.logs import bring, results
from tests.helpers.transfer.samples import (
    BGG_COLLECTION,
    bgg,
    bgstats,
    bgstats_shelf,
    scored,
    zipped,
)

pytestmark = pytest.mark.usefixtures("pseudo_language")

LOG = """\
Date,Game,Player,Score,Mood
2026-02-13,Azul,Dev,1234.5,calm
2026-02-13,Azul,Mara,DNF,calm
soon,Azul,Dev,3,calm
"""
NO_HEADER = "2026-02-13,Azul,Dev,80\n2026-02-13,Azul,Mara,64\n"
OWN_WORDS = ["log", "Azul", "Dev", "Mara", "DNF", "calm", "soon", *LOG.split()[0].split(",")]
AWAY = (KEPT_FORMATS / "format-2" / "away.json").read_text()


def speak(table, language):
    table.client.defaults["HTTP_ACCEPT_LANGUAGE"] = language


def upload(table, *contents):
    files = [ContentFile(c.encode() if isinstance(c, str) else c, "log") for c in contents]
    return table.client.post("/transfer/", {"files": files}, follow=True)


def answer(table, **fields):
    source = table.group.imports.first()
    return table.client.post(source.get_absolute_url(), fields, follow=True)


def test_every_step_of_an_import_is_marked(table, pseudo_language):
    speak(table, pseudo_language)
    pages = [upload(table, LOG), answer(table, go="")]
    pages += [upload(table, LOG.replace("1234.5", "7") + "2026-02-14,Azul,Dev,3,calm\n")]
    pages += [upload(table, NO_HEADER), upload(table, "Date,Dev,Mara\n01/02/2026,1,2\n")]
    pages += [table.client.get(f"/imports/{Import.objects.first().uid}/progress/")]
    done = Import.objects.last()
    pages += [table.client.post(f"/imports/{done.uid}/undo/", follow=True)]
    pages += [table.client.get("/transfer/"), table.client.get("/export/csv/later/")]
    assert [page.status_code for page in pages] == [200] * len(pages)
    allowed = [*OWN_WORDS, table.group.name]
    assert [text for page in pages for text in unmarked(page.text, allowed)] == []


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (" ", "⁅it is empty.⁆"),
        (bgstats({})[:-20], "⁅its JSON is cut short.⁆"),
        (bgg({})[:-20], "⁅its XML is cut short (line 1).⁆"),
        (LOG + '2026-03-07,"Az', "⁅it is cut short, or a quotation mark is not closed (⁅row 5⁆).⁆"),
        (
            zipped({"journal.json": "{}"}),
            "⁅journal.json is damaged (⁅“format” is missing⁆).⁆",
        ),
    ],
    ids=["empty", "json", "xml", "csv", "archive"],
)
def test_a_refusal_is_in_the_readers_language(table, pseudo_language, content, cause):
    speak(table, pseudo_language)
    assert f"⁅log: {cause}⁆" in words(upload(table, content))


def test_a_report_is_in_the_language_of_whoever_reads_it(table, pseudo_language):
    speak(table, pseudo_language)
    upload(table, LOG, bgstats({"playDate": ""}))
    said = words(answer(table, go=""))
    assert "⁅log: ⁅Row 4 (Azul, soon)⁆⁆: ⁅“soon” is not a whole date⁆" in said
    assert "⁅log: ⁅Play 1 (⁅Azul, ⁅no date⁆⁆)⁆⁆: ⁅it has no date⁆" in said
    assert "⁅⁅Kept as text, and in no average⁆: ⁅“DNF”⁆.⁆" in said
    assert "⁅This takes out ⁅1 play⁆, ⁅1 night⁆" in said
    speak(table, "en")
    said = table.read(Import.objects.get())
    assert "⁅" not in said
    assert "log: Row 4 (Azul, soon): “soon” is not a whole date" in said
    assert "log: Columns that were not read: “Mood” (3 cells)." in said


def test_the_command_prints_english_and_stores_facts(table, pseudo_language, tmp_path):
    (path := tmp_path / "log").write_text(LOG)
    call_command("import_plays", path, stdout=(printed := io.StringIO()), verbosity=0)
    assert "Left out: Row 4 (Azul, soon): “soon” is not a whole date." in printed.getvalue()
    speak(table, pseudo_language)
    assert "⁅“soon” is not a whole date⁆" in table.read(Import.objects.get())


def test_a_report_that_was_stored_as_text_is_translated_where_it_is_known(table, pseudo_language):
    source = bring(table.group, bgstats({}))
    left_out = [
        ["a.csv: Row 1204 (Root: Riverfolk, soon)", "“soon” is not a whole date"],
        ["Row Boat, 2026-02-13", "it has 3 names but 2 scores"],
    ]
    remarks = ["Cut to 60 characters: “a”, “b” and more.", "Dev’s shelf gains 1 game."]
    source.report = {"plays": 1200, "left_out": left_out, "remarks": remarks}
    source.save()
    assert source.outcome.remarks == remarks
    assert [[*pair] for pair in source.outcome.left_out] == left_out
    speak(table, pseudo_language)
    said = table.read(source)
    assert "⁅a.csv: ⁅Row 1204 (Root: Riverfolk, soon)⁆⁆: ⁅“soon” is not a whole date⁆" in said
    assert " Row Boat, 2026-02-13: it has 3 names but 2 scores " in said
    assert "⁅⁅Cut to 60 characters⁆: ⁅“a”, “b” and more⁆.⁆ ⁅Dev’s shelf gains 1 game.⁆" in said
    speak(table, "de")
    assert "1.200" in table.read(source)


def test_the_plurals_of_old_reports_are_still_translated():
    assert {*old_reports.PLURALS} <= {(*forms_of(each.id),) for each in messages_in_source()}


def test_an_answer_means_the_same_in_every_language(table, pseudo_language):
    speak(table, pseudo_language)
    page = upload(table, NO_HEADER)
    assert "⁅The file has no header. What does “⁅Column 2⁆” hold?⁆" in words(page)
    assert 'value="game=Column 2"' in page.text
    roles = {"column:Column 2": "game", "column:Column 3": "player", "column:Column 4": "score"}
    speak(table, "en")
    answer(table, go="", **roles, **{"player:name:mara": "⁅Guest⁆"})
    assert results(table.group) == ["2026-02-13 Azul: Dev 80 won, ?Mara 64"]
    assert Import.objects.get().answers["fields"] == roles


def test_a_pasted_list_is_named_for_each_reader(table, pseudo_language):
    speak(table, pseudo_language)
    table.client.post("/games/new/", {"names": "Azul\nRoot"})
    assert "⁅A pasted list⁆" in table.read("/transfer/")
    assert Import.objects.get().file_names == ["A pasted list"]


def test_a_photo_that_cannot_be_read_is_reported_to_each_reader(table, pseudo_language):
    saved = json.loads(AWAY)
    saved["plays"][0]["photos"] = [{"id": "a" * 20, "name": "table.jpg", "content": "bm8="}]
    source = bring(table.group, json.dumps(saved))
    speak(table, pseudo_language)
    said = "⁅⁅table.jpg is not a JPEG, HEIC, PNG, WebP or AVIF picture.⁆ It was left out.⁆"
    assert said in table.read(source)


def shelf_without_names():
    export = json.loads(bgstats_shelf())
    export["challenges"][0]["name"], export["userInfo"] = "", {}
    return json.dumps(export)


@pytest.mark.parametrize(
    "content", [LOG, AWAY, BGG_COLLECTION, shelf_without_names()], ids=["log", "away", "bgg", "app"]
)
def test_a_file_gives_the_same_journal_in_every_language(db, pseudo_language, content):
    def journal(language):
        group = Table(f"reader-{language}").group
        with translation.override(language):
            report = bring(group, content).report
        facts = ("reason", "notes", "pad__findings", "sides__score_text", "sides__breakdown")
        plays = [*group.plays.order_by("pk", "sides").values_list(*facts)]
        things = (group.games.all(), group.players.exclude(name__contains="reader"))
        names = [sorted(each.name for each in rows) for rows in (*things, group.challenges.all())]
        return report, results(group), plays, names

    assert journal("en") == journal("de") == journal(pseudo_language)


def test_exports_are_the_same_in_every_language(table, pseudo_language):
    play = table.play("Azul", {"Dev+Kit": "1234.5", "?": "-2", "?Ash+?": "3"})
    extras = [Game.objects.create(group=table.group, name=name) for name in ("Äb", "Ñu", "Nz")]
    play.expansions.set(extras)
    bring(table.group, AWAY, BGG_COLLECTION, bgstats(scored((1, "1.5", True), (4, "1", False))))

    def exports(language):
        speak(table, language)
        kinds = ("csv", "games", "archive")
        *tables, archive = (table.client.get(f"/export/{kind}/").getvalue() for kind in kinds)
        with zipfile.ZipFile(io.BytesIO(archive)) as contents, translation.override(language):
            entries = {name: contents.read(name) for name in contents.namelist()}
            return tables, entries, [*map(bgstats_link, Play.objects.order_by("pk"))]

    assert exports("en") == exports("de") == exports("es") == exports(pseudo_language)


@pytest.mark.parametrize(
    ("kept", "named"), [("Wingspan", "⁅Wingspan⁆"), ("⁅Wingspan⁆", "Wingspan")]
)
def test_a_built_in_game_is_matched_by_its_name_in_another_language(table, kept, named):
    Game.objects.create(group=table.group, name=kept)
    assert bring(table.group, LOG.replace("Azul", named)).outcome.games == 0
    assert [play.game.name for play in table.group.plays.all()] == [kept]


def fail(job, how):
    raise {
        "facts": jobs.JobError(Sentence("it has no date")),
        "words": jobs.JobError(translation.gettext("it has no date")),
        "disk": OSError(28, "No space left on device"),
    }[how]


@pytest.mark.parametrize(
    ("how", "for_its_starter", "for_another"),
    [
        ("facts", "⁅it has no date⁆", "it has no date"),
        ("words", "⁅it has no date⁆", "⁅it has no date⁆"),
        (
            "disk",
            "⁅The server’s disk is full. Free some space, then try again.⁆",
            "The server’s disk is full. Free some space, then try again.",
        ),
    ],
)
def test_a_jobs_problem_is_translated(pseudo_language, how, for_its_starter, for_another):
    key = f"languages-{how}"
    with translation.override(pseudo_language), mock.patch("subprocess.Popen"):
        jobs.Job(key).start(fail, in_background=True, how=how)
    jobs.Job.find(key).run()
    with translation.override(pseudo_language):
        assert jobs.Job.find(key).problem == for_its_starter
    assert jobs.Job.find(key).problem == for_another
