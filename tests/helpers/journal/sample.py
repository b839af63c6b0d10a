"""The demo's journal, which takes seconds to build, so each process builds it only once."""

import datetime
from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.db import connection, transaction

from journal.models import Group, User
from scorepad.demo.journal import create_sample_journal
from scorepad.system import bulk
from tests.helpers.tables import PASSWORD

PLAYS = 240


class SampleJournal:
    def __init__(self):
        self._owner_id, self._rows, self._photos = None, {}, {}

    def load(self):
        """Puts it in the database, which must have no journal yet, and returns its owner."""
        assert not Group.objects.exists(), "Ask for the sample journal before any other."
        if self._owner_id:
            self._put_back()
        else:
            self._build()
        return User.objects.get(pk=self._owner_id)

    def _build(self):
        owner = create_sample_journal(PLAYS)
        owner.set_password(PASSWORD)  # With none, the pages that ask for it would show no form.
        owner.save()
        with connection.cursor() as cursor:
            for table in _tables():
                cursor.execute(f"SELECT * FROM {table}")
                self._rows[table] = [[*map(_storable, row)] for row in cursor.fetchall()]
        for photo in Group.objects.get().photos.all():
            for file in (photo.original, photo.large, photo.small):
                self._photos[file.name] = Path(file.path).read_bytes()
        self._owner_id = owner.pk

    def _put_back(self):
        with transaction.atomic(), connection.cursor() as cursor:
            for table, rows in self._rows.items():
                if rows:
                    marks = ", ".join(["%s"] * len(rows[0]))
                    cursor.executemany(f"INSERT INTO {table} VALUES ({marks})", rows)
        bulk.analyse()  # Without statistics, PostgreSQL takes minutes over some queries.
        for name, content in self._photos.items():
            path = Path(settings.MEDIA_ROOT, name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)


def _storable(value):
    """SQLite's driver returns a time of day as an object, but takes one only as text."""
    return str(value) if isinstance(value, datetime.time) else value


def _tables():
    models = apps.get_models(include_auto_created=True)
    return {m._meta.db_table for m in models if m._meta.app_label in ("journal", "scorepad")}
