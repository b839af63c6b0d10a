"""Every name in the sample journal gets an override and a Hebrew letter, and each page is read."""

import io
import re
import zipfile
from html.parser import HTMLParser
from urllib.parse import unquote

from django.apps import apps
from django.db.models import F, Value
from django.db.models.functions import Concat

from journal.models import Group, Label, Night, Play, Seat
from scorepad.transfer.exporting.bgstats_link import bgstats_link
from scorepad.views.jobs import EXPORTS
from tests.helpers.pages import sample_pages

ENDING = "\u202e\u05d3"
NAMED = ["Group", "Player", "Game", "Challenge", "Season", "KeptView"]


class Page(HTMLParser):
    def __init__(self, markup):
        super().__init__()
        self.shown, self.values, self._is_a_value = [], [], False
        self.feed(markup)

    def handle_starttag(self, tag, attrs):
        attributes = dict(attrs)
        self._is_a_value = tag == "script" or "data-offer" in attributes
        self.values += [attributes.get(name) or "" for name in ("value", "href", "data-offer")]

    def handle_endtag(self, tag):
        self._is_a_value = False

    def handle_data(self, data):
        if not self._is_a_value:
            self.shown.append(data)


def spoil_every_name():
    models = [*(apps.get_model("journal", name) for name in NAMED), *Label.__subclasses__()]
    fields = [(Night, "title"), (Night, "place"), (Seat, "guest_name")]
    for model, field in [*fields, *((model, "name") for model in models)]:
        model.objects.exclude(**{field: ""}).update(**{field: Concat(F(field), Value(ENDING))})
    for group in Group.objects.all():
        group.revise()


def test_names_are_isolated_where_shown_and_untouched_in_fields_and_exports(client, sample_owner):
    client.force_login(sample_owner)
    paths, faults = sample_pages(), []
    spoil_every_name()
    for path in paths:
        page = Page(client.get(path, follow=True).text)
        outside = [re.sub("\u2068[^\u202e]*?\u2069", "", text) for text in page.shown]
        faults += [(path, t.strip()) for t in outside if re.search(f"[{ENDING}\u2068]", t)][:3]
        faults += [(path, "value", v) for v in page.values if "\u2068" in unquote(v)][:3]
    assert not faults, "\n".join(map(ascii, faults))

    for kind in EXPORTS:
        content = b"".join(client.get(f"/export/{kind}/").streaming_content)
        if zipfile.is_zipfile(io.BytesIO(content)):
            archive = zipfile.ZipFile(io.BytesIO(content))
            texts = [name for name in archive.namelist() if name.endswith((".json", ".csv"))]
            content = b"".join(map(archive.read, texts))
        assert re.search(r"\u202e|\\u202e", content.decode())
        assert not re.search(r"\u2068|\\u2068", content.decode())
    for play in Play.objects.finished().exclude(campaign=None).with_facts():
        assert not re.search(r"\u2068|\\u2068", unquote(bgstats_link(play)))
