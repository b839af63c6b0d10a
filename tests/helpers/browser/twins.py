"""Has the away page work out whole pads, as it would with no server."""

import json

from scorepad.pads.script_setup import setup_of
from scorepad.translation.shown_sheets import shown

NAMES = ["Dev", "Mara", "Kit", "Ann", "Søren"]

_IN_THE_BROWSER = """async (sent) => {
    const from = (path) => import(`/static/js/${path}.js`);
    const { refereeFor, sheetOf } = await from("away/store");
    const { headline, standings, whyNotScored, withResult } = await from("away/verdict");
    const { breakdownOf } = await from("away/result/breakdown");
    const { endingOf } = await from("pad/finishing/ending");
    const { format } = await from("pad/sums");
    const { reportOn } = await from("referee/report");
    const parts = {
        cards: ({ calculation: { values, provisional, wanted, problem } }) =>
            ({ values, provisional, wanted, problem }),
        report: reportOn,
        refusal: whyNotScored,
        ending: (sheet) => endingOf(sheet, sheet.columns()),
        result: (sheet) =>
            standings(sheet).map(({ total, won, rank }) => [format(total), won, rank]),
        headline: (sheet, play) => headline(withResult(play, sheet)),
        breakdown: (sheet, play) =>
            breakdownOf(sheet, play.sides.map(({ key }) => key)).map(({ cells }) =>
                cells.map(({ value, isLeading }) => [format(value), isLeading])),
    };
    const { setups, plays, wanted } = JSON.parse(sent);
    const found = [];
    for (const play of plays) {
        await refereeFor(play);
        const sheet = sheetOf(play, { setup: setups[play.pad] });
        found.push(Object.fromEntries(wanted.map((name) => [name, parts[name](sheet, play)])));
    }
    return JSON.stringify(found);
}"""


def waiting_play(sheet, sides, cells, win_rule="highest", is_coop=False):
    seats = [[{"player": {"name": name, "colour": "blue"}}] for name in NAMES]
    return {
        "id": "any",
        "sheet": sheet,
        "sides": [{"key": key, "seats": own} for key, own in zip(sides, seats, strict=False)],
        "cells": cells,
        "win_rule": win_rule,
        "is_coop": is_coop,
    }


def on_the_phone(phone, plays, *wanted):
    sheets = {id(play["sheet"]): play["sheet"] for play in plays}
    sent = {
        "setups": {key: setup_of(shown(sheet)) for key, sheet in sheets.items()},
        "plays": [play | {"pad": id(play["sheet"]), "sheet": {}} for play in plays],
        "wanted": wanted,
    }
    phone.open("/away/")
    return json.loads(phone.page.evaluate(_IN_THE_BROWSER, json.dumps(sent)))
