"""Connects the scorepad to the journal's signals, and gives the rules their language."""

from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in
from django.core import checks
from django.db.models.signals import m2m_changed, pre_migrate
from django.utils import translation

from journal.language import locales
from journal.signals import changed
from scorepad.rules.words import Language, use_language


class ScorepadConfig(AppConfig):
    name = "scorepad"

    def ready(self) -> None:
        # These need the models, which are not loaded until now.
        from journal.devices import note_browser
        from journal.models import Play
        from journal.sso.configuration import check_settings
        from scorepad.backups.making import note_change
        from scorepad.backups.upgrades import before_migrating
        from scorepad.pads.expansion_rows import when_expansions_change
        from scorepad.server.postgres_notify import tell_others

        use_language(
            Language(translation.gettext, translation.ngettext, locales.listed, locales.swap_marks)
        )
        checks.register(check_settings)
        m2m_changed.connect(when_expansions_change, sender=Play.expansions.through)
        pre_migrate.connect(before_migrating, sender=self)
        user_logged_in.connect(note_browser)
        changed.connect(tell_others)
        changed.connect(note_change)
