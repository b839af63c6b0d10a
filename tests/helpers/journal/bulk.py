"""A change to many plays, as a browser previews and confirms it."""

import html
import re

from django.urls import reverse

from tests.helpers.forms import OpenForm
from tests.helpers.markup import words


def address_of(action, **query):
    return reverse("change_plays", args=[action], query=query)


def ids(*plays):
    return ".".join(str(play.pk) for play in plays)


class Preview(OpenForm):
    def __init__(self, table, action, **query):
        self.words = table.read(address_of(action, **query))
        super().__init__(table.client, address_of(action, **query), "seen")

    def confirm(self):
        """Returns the words of the page that it leads to, and keeps that page's Undo."""
        page = self.client.get(self.send().url)
        self._undo = re.findall(r'action="(/changes/\w+/undo/[^"]*)"', page.text)
        return words(page)

    def undo(self):
        (address,) = self._undo
        return words(self.client.post(html.unescape(address), follow=True))


def changed(table, action, **query):
    preview = Preview(table, action, **query)
    preview.confirm()
    return preview
