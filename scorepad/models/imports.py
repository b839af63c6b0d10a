"""An import, and the origins that say what each record of its files became."""

import datetime
import json
import zlib
from collections.abc import Sequence

from django.core.files.base import File
from django.core.files.storage import storages
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext, gettext_noop

from journal.models import Group, Night
from journal.models.base import GroupRecord
from scorepad.models.reports import Report, from_stored
from scorepad.models.sheets import OwnSheet

_ABANDONED_AFTER = datetime.timedelta(days=1)
PASTED = gettext_noop("A pasted list")  # It stands in for a file's name.


class Import(GroupRecord):
    """Some files of plays: waiting for someone to approve their preview, or imported."""

    file_names = models.JSONField(default=list)
    uploaded_at = models.DateTimeField(default=timezone.now)
    finished_at = models.DateTimeField(null=True, blank=True)
    undone_at = models.DateTimeField(null=True, blank=True)
    is_busy = models.BooleanField(default=False, help_text="While it is being written or undone.")
    report = models.JSONField(default=dict, blank=True)
    answers = models.JSONField(
        default=dict, blank=True, help_text="For the next file with the same headers."
    )

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return ", ".join(gettext(name) if name == PASTED else name for name in self.file_names)

    def get_absolute_url(self) -> str:
        return reverse("import", args=[self.uid])

    @property
    def outcome(self) -> Report:
        return from_stored(self.report)

    @classmethod
    def upload(cls, group: Group, files: Sequence["File[bytes]"]) -> "Import":
        long_ago = timezone.now() - _ABANDONED_AFTER
        for abandoned in cls.objects.filter(finished_at=None, uploaded_at__lt=long_ago):
            abandoned.cancel()
        pending = cls.objects.create(group=group, file_names=[file.name for file in files])
        for stored_name, file in zip(pending.stored_names(), files, strict=True):
            storages["uploads"].save(stored_name, file)
        return pending

    def open_uploads(self) -> list["File[bytes]"]:
        stored = map(storages["uploads"].open, self.stored_names())
        return [File(file, name) for file, name in zip(stored, self.file_names, strict=True)]

    def remove_uploads(self) -> None:
        """Uploads are not kept, since they can hold more than plays, such as an e-mail address."""
        for stored_name in self.stored_names():
            storages["uploads"].delete(stored_name)

    def cancel(self) -> None:
        self.remove_uploads()
        Import.objects.filter(pk=self.pk, finished_at=None, is_busy=False).delete()

    def stored_names(self) -> list[str]:
        return [f"{self.uid}-{index}" for index in range(len(self.file_names))]


class Origin(models.Model):
    """What an import took one of its files' records to be. A later import does the same."""

    class Kind(models.TextChoices):
        PLAY = "play"
        PLAYER = "player"
        GAME = "game"
        NIGHT = "night"
        PHOTO = "photo"
        SHEET = "sheet"
        FACTS = "facts"  # They were given to a play that was here already.
        COPY = "copy"
        RATING = "rating"
        CHALLENGE = "challenge"
        SEASON = "season"
        VIEW = "view"
        GAME_FACTS = "game_facts"
        PLAYER_FACTS = "player_facts"
        PLACE_FACTS = "place_facts"

    source = models.ForeignKey(Import, models.CASCADE, related_name="origins")
    kind = models.CharField(max_length=16, choices=Kind)
    key = models.TextField(help_text="Its id in the file.")
    uid = models.CharField(max_length=32, help_text="Its id here. A guest has none.")
    is_new = models.BooleanField(help_text="Whether the import made it.")
    fingerprint = models.CharField(
        max_length=8, blank=True, help_text="Of a night or sheet as made, to tell if it is edited."
    )
    replaced = models.JSONField(
        null=True, blank=True, help_text="A corrected play as it was, or the facts filled in."
    )

    def __str__(self) -> str:
        return f"{self.kind} {self.key}"

    @classmethod
    def uids(cls, group: Group, kind: Kind) -> dict[str, str]:
        """Returns the uids of one kind, by their ids in the files. The latest import wins."""
        origins = cls.objects.filter(source__group=group, kind=kind).order_by("pk")
        return dict(origins.values_list("key", "uid"))


def fingerprint(record: Night | OwnSheet) -> str:
    """Returns a checksum of what people can edit. Origins store it, so it must not change."""
    is_night = isinstance(record, Night)
    names = ("date", "title", "place", "notes") if is_night else ("data",)
    content = json.dumps([getattr(record, name) for name in names], default=str, sort_keys=True)
    return f"{zlib.crc32(content.encode()):x}"
