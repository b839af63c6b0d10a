from django.apps import AppConfig
from django.db.models.signals import pre_migrate

from scorepad.backups.upgrades import before_migrating


class ScorepadConfig(AppConfig):
    name = "scorepad"

    def ready(self) -> None:
        pre_migrate.connect(before_migrating, sender=self)
