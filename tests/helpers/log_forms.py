"""Log a play, and a line-up, as a browser holds them."""

from urllib.parse import urlencode

from django.urls import reverse

from journal.models import Play
from tests.helpers.forms import OpenForm
from tests.helpers.markup import words


class SeatingForm(OpenForm):
    def only(self, *names):
        """Ticks exactly these people, adding any who are not listed."""
        for name in self.ticked():
            self.tick(name, False)
        for name in names:
            self.press(add="player", newcomer=name)
        return self

    def row(self, name, **details):
        prefix = self._prefix(name)
        ticks = {True: "on", False: None}
        for key, value in details.items():
            self.values[prefix + key] = ticks[value] if isinstance(value, bool) else value
        return self

    def shown(self, name, key):
        return self.values.get(self._prefix(name) + key)

    def facts(self, **facts):
        return self.set(**{f"facts-{name}": value for name, value in facts.items()})

    def answer(self, **answers):
        return self.set(**{f"log-{name}": value for name, value in answers.items()})

    def set(self, **values):
        self.values |= values
        return self

    def press(self, **button):
        """One that draws the form again."""
        assert self.send(**button).status_code == 200
        return self

    def save(self, **values):
        """Returns the play that it led to."""
        response = self.send(**values)
        assert response.status_code == 302, words(response)
        return Play.objects.with_facts().get(uid=response.url.split("/")[2])

    def refusal(self):
        assert self.send().status_code == 200
        return words(self.response)

    def _prefix(self, name):
        keys = (key for key, value in self.values.items() if value == name)
        return next(key for key in keys if key.endswith("-name")).removesuffix("name")


def logging(table, game="Azul", people=("Dev", "Mara"), **query):
    return SeatingForm(
        table.client, f"/log/?{urlencode({'game': game, **query})}", "log-seen"
    ).only(*people)


def correcting(table, play):
    return SeatingForm(table.client, reverse("play_correct", args=[play.uid]), "log-seen")


def lining_up(table, game, **query):
    return SeatingForm(table.client, f"/play/?{urlencode({'game': game, **query})}", "win_rule")


def facts_in_words(play):
    """For example "Home | 40 min | Dev: Medic, turn 1"."""
    play = Play.objects.with_facts().get(pk=play.pk)
    parts = [
        play.place,
        *play.scenarios.all(),
        play.campaign,
        play.minutes and f"{play.minutes} min",
    ]
    parts += sorted(map(str, play.expansions.all()))
    for seat in play.seats():
        details = [*map(str, seat.roles.all()), *([f"turn {seat.turn}"] if seat.turn else [])]
        parts += [f"{seat}: {', '.join(details)}"] if details else []
    return " | ".join(str(part) for part in parts if part)
