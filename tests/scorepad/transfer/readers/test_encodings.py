"""Text is Unicode, or in the encoding that someone chose."""

import pytest
from django.core.files.base import ContentFile
from django.core.management import CommandError, call_command

from journal.models import Group
from scorepad.models import Import
from scorepad.transfer.formats.reading import TransferError
from scorepad.transfer.writing.undoing import undo
from tests.helpers.forms import OpenForm
from tests.helpers.transfer.logs import read
from tests.helpers.transfer.spreadsheets import log, outcomes

CZECH = log("Player,Score", "José,10", "Zoë,20", "Jiří,30")
REMEMBERED = "your last answer was used"


def waiting(table, content):
    return Import.upload(table.group, [ContentFile(content, "log.csv")]).get_absolute_url()


def answered(group, encoding):
    return group.imports.create(answers={"headers": ["other"], "fields": {"encoding": encoding}})


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("Inês", "cp1252"), ("Zoë", "mac_roman"), ("Ольга", "cp1251"), ("ポール", "cp932")],
)
@pytest.mark.parametrize(
    "text",
    [
        log("Player,Score", "NAME,3"),
        '<plays ><play id="1" date="2026-02-13"><item name="Go"/>'
        '<players><player name="NAME"/></players></play></plays>',
    ],
    ids=["CSV", "XML"],
)
def test_one_question_shows_a_name_under_each_choice(text, name, encoding):
    content = text.replace("NAME", name).encode(encoding)
    ((question,),) = (reading.questions for reading in read(content))
    assert dict(zip(question.choices, question.examples, strict=True))[encoding] == name
    assert question.choices[0] in ("cp1252", "mac_roman")
    for choice in question.choices:
        assert read(content, encoding=choice)[0].questions == []
    assert [player.name for player in read(content, encoding=encoding)[0].log.players] == [name]


def test_the_names_shown_tell_the_choices_apart():
    (question,) = read(CZECH.encode("cp1250"))[0].questions
    names = dict(zip(question.choices, question.examples, strict=True))
    assert question.choices[0] == "cp1252"
    assert names["cp1252"].startswith("Jiøí")
    assert names["cp1250"].startswith("Jiří")


def test_a_byte_order_mark_overrules_the_answer():
    (reading,) = read(CZECH.encode("utf-16"), encoding="cp1252")
    assert reading.log.players[-1].name == "Jiří"


@pytest.mark.parametrize(
    ("cause", "contents", "encoding"),
    [
        ("no encoding is called “klingon”", [CZECH], "klingon"),
        ("no encoding is called “hex”", [CZECH], "hex"),
        ("its text is damaged", [CZECH.encode("utf-8-sig") + b"\xff"], ""),
        ("its text is damaged", [CZECH.encode("utf-16")[:-1]], ""),
        ("different encodings", [CZECH, CZECH.encode("cp1250")], ""),
    ],
)
def test_text_that_no_answer_would_mend_is_refused(cause, contents, encoding):
    with pytest.raises(TransferError, match=cause):
        read(*contents, encoding=encoding)


def test_the_page_asks_once_and_the_journal_remembers(table):
    url = waiting(table, CZECH.encode("cp1250"))
    assert "Jiří" in table.client.post(url, {"go": ""}).text
    assert outcomes(table) == []
    table.client.post(url, {"encoding": "cp1250", "go": ""})
    later = waiting(table, log("Name,Points", "Paweł,5").encode("cp1250"))
    assert REMEMBERED in table.client.get(later).text
    OpenForm(table.client, later, "encoding").send(go="")
    assert outcomes(table) == ["José 10, Zoë 20, Jiří 30 won", "Paweł 5"]
    unicode = table.client.get(waiting(table, log("Name,Points", "Þór,5").encode())).text
    assert "Þór" in unicode
    assert REMEMBERED not in unicode


@pytest.mark.parametrize(
    ("saved", "is_used"),
    [("mac_roman", True), ("windows-1250", True), ("utf_8", False), ("cp949", False), ("x", False)],
)
def test_a_saved_answer_is_used_if_it_can_read_the_file(table, saved, is_used):
    answered(table.group, saved)
    page = table.client.get(waiting(table, CZECH.encode("cp1250"))).text
    assert (REMEMBERED in page, "spelled right?" in page) == (is_used, not is_used)


def test_an_answer_that_was_undone_or_is_another_journals_is_not_used(table):
    url = waiting(table, CZECH.encode("cp1250"))
    table.client.post(url, {"encoding": "cp1252", "go": ""})
    undo(table.group.imports.get())
    answered(Group.objects.create(), "cp1252")
    assert "spelled right?" in table.client.get(waiting(table, CZECH.encode("cp1250"))).text


def test_the_command_names_its_option(table, tmp_path):
    file = tmp_path / "log.csv"
    file.write_bytes(CZECH.encode("cp1250"))
    with pytest.raises(CommandError, match=r"--encoding cp1250 +Jiří"):
        call_command("import_plays", file)
    call_command("import_plays", file, encoding="cp1250", verbosity=0)
    assert outcomes(table) == ["José 10, Zoë 20, Jiří 30 won"]


def test_a_remembered_answer_shows_what_it_makes_of_the_names(table):
    answered(table.group, "cp1252")
    page = table.client.get(waiting(table, CZECH.encode("cp1250"))).text
    assert "Check that this is spelled right: Jiøí" in page


def test_the_question_shows_names_from_every_file(table):
    contents = [CZECH.encode("cp1250"), log("Player,Score", "Søren,10").encode("cp1252")]
    source = Import.upload(table.group, [ContentFile(each, "log.csv") for each in contents])
    page = table.client.get(source.get_absolute_url()).text
    assert "Jiří" in page
    assert "Sřren" in page
