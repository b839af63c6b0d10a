from django.apps import AppConfig
from django.db.models.signals import pre_migrate

from journal._changes import changed
from scorepad._serving.relay import tell_others
from scorepad.backups.upgrades import before_migrating


class ScorepadConfig(AppConfig):
    name = "scorepad"

    def ready(self) -> None:
        pre_migrate.connect(before_migrating, sender=self)
        changed.connect(tell_others)
