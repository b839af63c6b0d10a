"""Seeded evenings on three phones. Each result equals the model's, and an untidy Finish asks.

`LONGER=20` plays more of them.
"""

from random import Random

import pytest
from playwright.sync_api import expect

from journal.language.wording import points
from journal.models import Link, Play
from scorepad.rules.sheets import built_in_sheets
from tests.helpers.browser.evenings import Game
from tests.helpers.log_forms import correcting
from tests.helpers.random_runs import cases
from tests.helpers.tables import fresh, names

GUESTS = ("Mara", "Kit")
TABLES = [
    *[["Dev", "Mara", "Kit"]] * 4,
    ["Kit", "Dev", "Mara", "?Ash"],
    ["Dev+Kit", "Noor+Mara"],
    ["Mara", "Dev"],
    ["Dev"],
]
GAMES_AN_EVENING = 4


def click(target):
    """Without a place on the screen, it is never taken for half of a double tap."""
    target.first.dispatch_event("click")


def button(phone, name):
    return phone.page.get_by_role("button", name=name, exact=True)


class Evening:
    def __init__(self, seed, table, new_phone):
        self.random, self.table, self.games = Random(seed), table, []
        self.phones = {name: new_phone() for name in ("Dev", *GUESTS)}
        self.host = self.phones["Dev"]

    def play(self):
        game = self.start(TABLES[0])
        for name in GUESTS:
            self.phones[name].page.context.clear_cookies()
            self.phones[name].open(Link.for_guests(game.play.night).path)
            click(button(self.phones[name], name))
        for _ in range(GAMES_AN_EVENING):
            self.gather(game)
            self.score(game)
            self.end(game)
            game = self.go_on(game)
        for game in self.games:  # Nothing that came later has changed them.
            self.check(game)

    def start(self, sides):
        sheet = self.random.choice([*built_in_sheets().values()])
        plain = [("Tak", "highest"), ("Golf", "lowest"), ("Go", "no_points")]
        choices = [*[(sheet.name, sheet.win_rule)] * 3, ("Carcassonne", "highest"), *plain]
        name, rule = self.random.choice(choices)
        return self.note(self.table.start(name, sides, rule), rule)

    def note(self, play, rule):
        self.games.append(Game(play, names(play), rule))
        return self.games[-1]

    def seated(self, game):
        return [name for name in self.phones if game.side_of(name)]

    def gather(self, game):
        """The host is on the new pad. Guests get there only by the way that they are led."""
        path = game.play.pad.get_absolute_url()
        self.host.open(path)
        for phone in (self.phones[name] for name in self.seated(game)):
            phone.page.locator(
                f'#pad[data-pad="{path}"], [data-next-game] a[href="{path}"]'
            ).first.wait_for()
            if not phone.page.url.endswith(path):
                click(phone.page.get_by_role("link", name="Open its pad"))
                phone.page.wait_for_url(f"**{path}")
            phone.has_status("Saved")

    def score(self, game):
        if game.rule == "no_points":
            game.picked = self.random.sample(game.sides, self.random.choice([0, 1, 1]))
            for side in game.picked:
                self.host.page.locator(".pick label", has_text=side).click()
            return
        if self.random.random() < 0.3:  # An orderly game, in which everyone gives one number.
            for side in game.sides:
                self.type(game, "Dev", side)
            return
        for _ in range(self.random.randint(2, 10)):
            person = self.random.choice(self.seated(game))
            if self.random.random() < 0.35:
                self.look(game, person)
            else:
                self.type(game, person, self.random.choice(game.sides) if person == "Dev" else None)

    def look(self, game, person):
        phone = self.phones[person]
        click(self.random.choice(phone.page.locator("[name=layout]").all()))
        phone.page.keyboard.press("Escape")  # Arboretum offers to choose its species.
        self.agree(game, phone)

    def type(self, game, person, side=None):
        """In one of that side's cells or, without a side, wherever the pad has put the guest."""
        phone, play = self.phones[person], fresh(game.play)
        keys = dict(zip(game.sides, (each.key for each in play.sides.all()), strict=True))
        self.agree(game, phone)
        cells = phone.page.locator(".cell[aria-current]")
        if side:
            rows = "tr:not(.tick-row, .subtotal-row)"
            cells = phone.page.locator(f'{rows} [data-cell^="{keys[side]}:"]:visible')
        key = self.random.choice(cells.evaluate_all("(all) => all.map((c) => c.dataset.cell)"))
        side, row = side or game.side_of(person), key.partition(":")[2]
        assert key.startswith(keys[side]), f"{person} was put in someone else's column."
        is_a_tick = play.pad.sheet.kinds.get(row) == "tick"
        number = 1 if is_a_tick else self.random.randint(1, 9)
        if not is_a_tick:
            click(phone.page.locator(f'[data-cell="{key}"]'))
        phone.page.locator("#sum").fill("")
        phone.page.locator("#sum").fill(str(number))
        game.write(side, row, number)
        if person != "Dev":
            phone.page.keyboard.press("Enter")
        # Minutes pass at a real table. Within seconds, a write by someone else would be a conflict.
        still_selected = phone.page.locator(f'[data-cell="{key}"][aria-current]')
        if not is_a_tick and still_selected.count():
            click(still_selected)
        self.agree(game, phone)

    def agree(self, game, phone):
        phone.has_status("Saved")
        phone.has_totals(*("" if total is None else points(total) for total in game.totals()))

    def end(self, game):
        if self.random.random() < 0.1:
            return  # They lose interest, and its pad stays open.
        person = self.random.choice(self.seated(game))
        question = self.finish(self.phones[person], "Finish")
        assert question or not game.is_plainly_untidy()
        assert not (question and game.is_plainly_tidy()), question
        game.is_finished = True
        self.check(game)
        if self.random.random() < 0.2 and not fresh(game.play).has_rows:
            correcting(self.table, game.play).answer(ending="abandoned").save()
            game.picked, game.is_abandoned = [], True
        elif game.rule != "no_points" and self.random.random() < 0.5:
            self.reopen(game, person)
        self.check(game)

    def finish(self, phone, label):
        click(button(phone, label))
        phone.page.locator("#last-look[open], #outcome .verdict").wait_for()
        question = phone.page.locator("#last-look[open] li").all_inner_texts()
        if question:
            button(phone, "Finish anyway").press("Enter")
        expect(phone.page.locator("#outcome .verdict")).to_be_visible()
        return question

    def reopen(self, game, person):
        phone = self.phones[person]
        click(button(phone, "Edit"))
        expect(phone.page.locator(".keypad")).to_be_visible()
        self.look(game, person)
        if self.random.random() < 0.5:
            self.type(game, person, self.random.choice(game.sides))
        way_out = self.random.choice(["Done", "Back", "stay"])
        if way_out == "Done":
            self.finish(phone, "Done")
        elif way_out == "Back":
            click(phone.page.get_by_role("link", name="Back"))

    def go_on(self, game):
        chance = self.random.random()
        if chance < 0.5 and game.is_finished:
            self.table.post("rematch", game.play)
            rematch = self.note(Play.objects.latest("pk"), game.rule)
            if chance > 0.15:
                return rematch
            self.gather(rematch)
            self.table.post("play_delete", rematch.play)
        return self.start(self.random.choice(TABLES))

    def check(self, game):
        play = fresh(game.play)
        assert bool(play.finished_at) == game.is_finished
        if game.is_finished:
            assert [side.score for side in play.sides.all()] == game.totals()
            winners = {str(side) for side in play.winners()}
            if play.decided_by == Play.Decision.TIEBREAK:
                assert set() < winners < game.best()
            else:
                assert winners == game.best()


@pytest.mark.parametrize("seed", range(cases(2)))
def test_each_result_is_what_the_table_would_say(seed, table, new_phone):
    Evening(seed, table, new_phone).play()
