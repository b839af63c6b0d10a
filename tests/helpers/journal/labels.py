"""Logs a play with a campaign, a scenario or roles, and says whose those are."""

from journal.models import Play, Role
from tests.helpers.log_forms import logging


def log(table, game, roles="", **facts):
    logging(table, game).row("Dev", roles=roles, won=True).facts(**facts).save()
    return Play.objects.latest("pk")


def filed_under(play):
    play = Play.objects.get(pk=play.pk)
    labels = [play.campaign, *play.scenarios.all(), *Role.objects.filter(seats__side__play=play)]
    return [f"{label} of {label.game}" for label in labels]
