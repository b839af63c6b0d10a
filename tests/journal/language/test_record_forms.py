"""Choosing a language, what the journal's forms answer in it, and what they understand."""

import gettext
from pathlib import Path

import django
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.utils import translation

from journal.forms.fields.lengths import LengthField
from journal.models import Link, User
from journal.search.words import WordSearch
from journal.stats.history.cache import history_of
from scripts import translations
from tests.helpers.forms import OpenForm, editing
from tests.helpers.languages.pseudo import peoples_words, unmarked
from tests.helpers.markup import words
from tests.helpers.tables import PASSWORD


def choose(table, code):
    return table.client.post("/account/language/", {"language": code}, follow=True)


def test_an_account_chooses_a_language_over_its_browsers_and_can_go_back(table, pseudo_language):
    table.client.defaults["HTTP_ACCEPT_LANGUAGE"] = "fr"
    page = choose(table, pseudo_language)
    assert "⁅Your language is saved.⁆" in words(page)
    assert f'lang="{pseudo_language}" translate="no" selected' in page.text
    assert "errorlist" not in page.text
    assert User.objects.get().check_password(PASSWORD)
    assert choose(table, "xx")["Content-Language"] == pseudo_language
    page = choose(table, "")
    assert (page["Content-Language"], "⁅Your" in page.text) == ("fr", False)


def test_a_new_password_keeps_the_language(table):
    choose(table, "es")
    OpenForm(table.client, "/account/", "current").send(current=PASSWORD, password="ash and elm")
    user = User.objects.get()
    assert (user.language, user.check_password("ash and elm")) == ("es", True)


@pytest.mark.parametrize(
    ("code", "date"), [("en", "8 March 2025"), ("de", "8. März 2025"), ("fr", "8 mars 2025")]
)
def test_a_date_that_someone_else_changed_is_quoted_in_the_readers_way(table, code, date):
    night = table.play("Go", {"Dev": 1, "Mara": 2}, on="2025-03-07").night
    table.client.defaults["HTTP_ACCEPT_LANGUAGE"] = code
    one, other = (editing(table.client, "night_edit", night) for _ in range(2))
    one.send(date="2025-03-08")
    assert date in other.send(date="2025-03-09").context["form"].errors["date"][0]


def test_the_answers_to_forms_have_no_unmarked_text(table, pseudo_language):
    play = table.play("Go", {"Dev": 1, "Mara": 2})
    table.add_photo(play)
    night, group = play.night.get_absolute_url(), table.group.get_absolute_url()
    table.client.defaults["HTTP_ACCEPT_LANGUAGE"] = pseudo_language
    member, stranger = table.client, Client(HTTP_ACCEPT_LANGUAGE=pseudo_language)
    for client, path, data in [
        (member, "/account/", {"current": "wrong", "password": "123456"}),
        (member, f"{night}edit/", {"date": "1800-01-01", "title": "x" * 201, "notes": "\0"}),
        (member, f"{play.get_absolute_url()}edit/", {"date": "soon"}),
        (member, play.photos.get().get_absolute_url(), {"side": "0"}),
        (member, f"{group}edit/", {"time_zone": "Mars"}),
        (member, f"{group}invite/", {}),
        (member, f"{group}leave/", {}),
        (stranger, "/signin/", {"username": "Dev", "password": "wrong"}),
        (stranger, Link.for_invite(table.group).path, {"name": "Dev"}),
        (stranger, "/signin/spent/", {}),
        (member, f"{play.get_absolute_url()}delete/", {}),
        (member, f"{night}delete/", {}),
    ]:
        page = client.post(path, data, follow=True)
        assert page.status_code == 200 or "spent" in path, path
        assert unmarked(page.text, [*peoples_words(), "English"]) == [], path


def test_a_refused_photo_is_named_within_a_sentence(table, pseudo_language):
    table.client.defaults["HTTP_ACCEPT_LANGUAGE"] = pseudo_language
    answer = table.add_photo(table.start(), SimpleUploadedFile("a.txt", b"words")).json()
    assert answer == {"error": "⁅a.txt is not a JPEG, HEIC, PNG, WebP or AVIF picture.⁆"}


def test_each_of_djangos_messages_that_we_translate_is_still_djangos():
    known, root = set(), Path(django.__file__).parent
    for folder in ("conf", "contrib/auth"):
        catalogue = gettext.translation("django", root / folder / "locale", ["de"])._catalog  # noqa: SLF001
        known |= {key if isinstance(key, str) else key[0] for key in catalogue}
    path = translations.ROOT / "journal/language/django_messages.py"
    ours = {forms[0] for *_, forms in translations.in_python(path, path.read_text("utf-8"))}
    assert "This field is required." in ours
    assert ours - known == set()


@pytest.mark.parametrize(
    ("code", "query"),
    [
        ("de", "Samstag, 14. Februar 2026"),
        ("de", "saturday night february"),
        ("de", "Dev und Mara"),
        ("fr", "sam. 14 fevrier"),
        ("es", "“sábado, 14 febrero”"),
    ],
)
def test_search_knows_dates_in_the_readers_language_and_in_english(table, code, query):
    night = table.play("Go", {"Dev": 1, "Mara": 2}, on="2026-02-14").night
    table.play("Go", {"Dev": 1}, on="2026-03-13")
    with translation.override(code):
        assert WordSearch(table.group, query, history_of(table.group).finished).dates() == {
            night.date
        }


@pytest.mark.parametrize(
    ("code", "text"),
    [
        ("de", "1 Std. 30 Min."),
        ("de", "1,5 Stunden"),
        ("de", "1 hour 30"),
        ("fr", "1 heure 30"),
        ("es", "90 minutos"),
    ],
)
def test_a_length_is_read_in_the_readers_units(code, text):
    with translation.override(code):
        assert LengthField().clean(text) == 90
