"""Erasing for good as a browser does it, and looking for what is left."""

import json

from django.apps import apps
from django.urls import reverse

from tests.helpers.forms import OpenForm
from tests.helpers.markup import words


def deleted_play(table, game="Azul", scores=None, **options):
    play = table.play(game, scores or {"Dev": 1}, **options)
    play.discard()
    return play


def deleted_game(table, name="Moles"):
    game = table.group.games.create(name=name)
    game.discard()
    return game


def address_of(table, record=None):
    query = {"kind": record._meta.model_name, "id": record.uid} if record else {}
    return reverse("group_erase_deleted", args=[table.group.uid], query=query)


class Question(OpenForm):
    def __init__(self, client, address):
        self.words = words(client.get(address))
        super().__init__(client, address, "csrf")

    def confirm(self, **fields):
        """Returns the words of the page that it leads to."""
        response = self.send(**fields)
        return words(self.client.get(response.url) if response.status_code == 302 else response)


def asking(table, record=None):
    return Question(table.client, address_of(table, record))


def erase(table, record=None):
    assert "Erased for good." in asking(table, record).confirm()


def exists(record):
    return type(record)._base_manager.filter(pk=record.pk).exists()


def every_row():
    """The rows of every table, by model."""
    models = apps.get_models(include_auto_created=True)
    return {model: list(model._base_manager.order_by("pk").values()) for model in models}


def tables_with(text):
    rows = every_row().items()
    return [model.__name__ for model, own in rows if text in json.dumps(own, default=str)]


def files_of(*photos):
    return [file for photo in photos for file in (photo.original, photo.large, photo.small)]


def stored(files):
    return [file.name for file in files if file.storage.exists(file.name)]
