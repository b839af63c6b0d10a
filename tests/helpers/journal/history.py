"""Reads the History's pages."""

import html
import re

from django.test import Client

from journal.models import Play, Side
from tests.helpers.markup import words


def signed_in_with_some_kept_out(owner):
    group = owner.memberships.get().group
    ids = list(group.plays.finished().order_by("pk").values_list("pk", flat=True))
    Play.objects.filter(pk__in=ids[::9]).update(in_stats=False)
    group.revise()
    client = Client()
    client.force_login(owner)
    return client, group


def score_a_row(group, key):
    """Gives every side three points in one row of a sheet."""
    row = {"row": f"row.{key}", "label": key.title(), "text": "3", "value": "3"}
    Side.objects.update(breakdown=[row])
    group.revise()


def listed_plays(client, address):
    """The uids of the plays on every page of a list, with each folded row opened."""
    uids = []
    while address:
        response = client.get(address)
        assert response.status_code == 200, words(response)
        for link in re.findall(r'<a class="cover" href="([^"]*)"', response.text):
            is_folded = "?" in link
            uids += listed_plays(client, html.unescape(link)) if is_folded else [link.split("/")[2]]
        more = re.search(r'class="button more" href="([^"]*)"', response.text)
        address = more and f"/plays/{html.unescape(more[1])}"
    return uids


def links_in(response):
    """Each link's address, by its words."""
    found = re.findall(r'(?s)<a [^>]*?href="([^"]*)"[^>]*>(.*?)</a>', response.text)
    return {_plain(inner): html.unescape(address) for address, inner in found}


def answer_on(client, address):
    section = re.search(r'(?s)<section class="card answer">.*?</section>', client.get(address).text)
    return _plain(section[0])


def _plain(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", markup)).split())
