"""Gives the sample plays places, lengths, roles, scenarios, expansions and campaigns."""

from dataclasses import replace
from random import Random

from scorepad.demo import cast
from scorepad.transfer.formats.records import PlayRecord

EXPANSIONS = {"Wingspan": "Wingspan: Oceania Expansion", "Scythe": "Scythe: Invaders from Afar"}
_ROLES = {
    "Scythe": ["Crimea", "Nordic", "Polania", "Rusviet", "Saxony"],
    "Pandemic": ["Dispatcher", "Medic", "Operations Expert", "Researcher", "Scientist"],
}
_SCENARIOS = {
    "Pandemic": ["Four epidemics", "Five epidemics", "Six epidemics"],
    "Ticket to Ride": ["USA", "USA", "Europe"],
}
_CAMPAIGNS = {"Pandemic": "The night shift", "Azul": "The tile league"}
_AFTER_A_LOSS = ["One cure short. Keep the Medic in Asia next time.", "We never left Atlanta.", ""]
_AFTER_A_WIN = ["Cured on the very last card.", "Too easy. One more epidemic next time."]
_WITH_TURNS = ("Azul", "Scythe")


def invent_facts(
    random: Random, play: PlayRecord, game: cast.SampleGame, expansion: str, is_recent: bool
) -> None:
    """`expansion` is the id of the game's expansion, or "" if it has none."""
    if random.random() < 0.7:
        play.minutes = round(game.minutes * random.uniform(0.9, 1.5))
    scenario = random.choice(_SCENARIOS.get(game.name, [""]))
    play.scenarios = (scenario,) if scenario else ()
    play.expansions = (expansion,) if expansion and random.random() < 0.4 else ()
    play.campaign = _CAMPAIGNS.get(game.name, "") if is_recent else ""
    if play.campaign and game.is_coop:
        play.notes = random.choice(_AFTER_A_WIN if play.sides[0].won else _AFTER_A_LOSS)
    count = sum(len(side.seats) for side in play.sides)
    roles = random.sample(_ROLES[game.name], count) if game.name in _ROLES else []
    turns = random.sample(range(1, count + 1), count) if game.name in _WITH_TURNS else []
    if not (roles or turns):
        return
    for side in play.sides:
        side.seats = [
            replace(
                seat, roles=(roles.pop(),) if roles else (), turn=turns.pop() if turns else None
            )
            for seat in side.seats
        ]
