"""What the API answers with."""

import datetime
from decimal import Decimal
from typing import Annotated, Self

from pydantic import BaseModel, Field, PlainSerializer, WithJsonSchema

from journal import models

# It is text, since most programs would read a JSON number as a float.
Exact = Annotated[
    Decimal,
    PlainSerializer(lambda number: f"{number.normalize():zf}"),
    WithJsonSchema({"type": "string", "pattern": r"^-?[0-9]+(\.[0-9]+)?$"}),
]


class Error(BaseModel):
    field: str | None = Field(description="For example `sides.0.score`, or a parameter's name.")
    message: str


class Errors(BaseModel):
    errors: list[Error]


class Named(BaseModel):
    id: str
    name: str

    @classmethod
    def of(cls, record: models.Game | models.Player | models.Label) -> "Named":
        return Named(id=record.uid, name=record.name)


class Seat(BaseModel):
    player: str | None = Field(description="The player's id, or null for a guest.")
    name: str = Field(description="It is empty for a guest who gave none.")
    is_bot: bool
    roles: list[Named]
    turn: int | None

    @classmethod
    def of(cls, seat: models.Seat) -> Self:
        return cls(
            player=seat.player.uid if seat.player else None,
            name=seat.player.name if seat.player else seat.guest_name,
            is_bot=seat.is_bot,
            roles=[Named.of(role) for role in seat.roles.all()],
            turn=seat.turn,
        )


class Line(BaseModel):
    row: str
    label: str
    text: str = Field(description="What was typed.")
    value: Exact


class Side(BaseModel):
    seats: list[Seat]
    score: Exact | None = Field(description="Null is a blank, which is not a zero.")
    score_text: str = Field(description="The sum as typed, or an imported score that is no number.")
    rank: int | None
    won: bool | None = Field(description="It is null if the play has no result.")
    breakdown: list[Line]

    @classmethod
    def of(cls, side: models.Side) -> Self:
        return cls(
            seats=[Seat.of(seat) for seat in side.seats.all()],
            score=side.score,
            score_text=side.score_text,
            rank=side.rank,
            won=side.won,
            breakdown=side.breakdown,
        )


class Photo(BaseModel):
    id: str
    caption: str

    @classmethod
    def of(cls, photo: models.Photo) -> Self:
        return cls(id=photo.uid, caption=photo.caption)


class Play(BaseModel):
    id: str
    date: datetime.date
    time: str | None = Field(description="When it began, as 19:30, in the journal's time zone.")
    night: str
    game: Named
    win_rule: models.WinRule
    is_coop: bool
    decided_by: models.Play.Decision | None
    sides: list[Side]
    place: Named | None
    minutes: int | None
    rounds: int | None
    scenarios: list[Named]
    campaign: Named | None
    expansions: list[Named]
    tags: list[str]
    notes: str
    in_stats: bool
    photos: list[Photo]

    @classmethod
    def of(cls, play: models.Play) -> Self:
        expansions = sorted(play.expansions.all(), key=lambda game: game.name_key)
        return cls(
            id=play.uid,
            date=play.night.date,
            time=f"{play.start:%H:%M}" if play.start else None,
            night=play.night.uid,
            game=Named.of(play.game),
            win_rule=models.WinRule(play.win_rule),
            is_coop=play.is_coop,
            decided_by=models.Play.Decision(play.decided_by) if play.decided_by else None,
            sides=[Side.of(side) for side in play.sides.all()],
            place=Named.of(play.place) if play.place else None,
            minutes=play.minutes,
            rounds=play.rounds,
            scenarios=[Named.of(scenario) for scenario in play.scenarios.all()],
            campaign=Named.of(play.campaign) if play.campaign else None,
            expansions=[Named.of(game) for game in expansions],
            tags=play.tags,
            notes=play.notes,
            in_stats=play.in_stats,
            photos=[Photo.of(photo) for photo in play.photos.all()],
        )


class Page(BaseModel):
    count: int = Field(description="How many match, on all pages together.")
    next: str | None = Field(description="The next page's path and query, or null on the last.")


class Plays(Page):
    results: list[Play]


class Night(BaseModel):
    id: str
    date: datetime.date
    title: str
    notes: str
    places: list[str]
    plays: list[str] = Field(description="The ids of all its finished plays, in order.")
    watchers: list[Named] = Field(description="Those who are listed under “Who else came”.")

    @classmethod
    def of(cls, night: models.Night) -> Self:
        places = [place.name for place in night.places()]
        return cls(
            id=night.uid,
            date=night.date,
            title=night.title,
            notes=night.notes,
            places=places or ([night.place] if night.place else []),
            plays=[play.uid for play in night.plays.all()],
            watchers=[Named.of(watcher.player) for watcher in night.watchers.all()],
        )


class Nights(Page):
    results: list[Night]


class Game(Named):
    bgg_id: int | None
    year: int | None
    designers: str
    min_players: int | None
    max_players: int | None
    minutes: int | None
    win_rule: models.WinRule
    is_coop: bool
    is_expansion: bool
    tags: list[str]


class Games(BaseModel):
    results: list[Game]


class Player(Named):
    colour: str
    is_bot: bool
    is_archived: bool
    tags: list[str]


class Players(BaseModel):
    results: list[Player]


class PlayerFigures(Named):
    plays: int
    contests: int = Field(description="The plays against other people that had a result.")
    wins: int
    win_percent: int
    expected_wins: Exact
    streak: int
    longest_streak: int
    rating: int | None
    rank: int | None


class GameFigures(Named):
    plays: int
    last_played: datetime.date


class PlaceFigures(Named):
    plays: int
    minutes: int


class Figures(BaseModel):
    plays: int
    nights: int
    h_index: int
    minutes: int
    timed_plays: int = Field(description="Only these plays add to `minutes`.")
    players: list[PlayerFigures]
    games: list[GameFigures]
    places: list[PlaceFigures]


class ArboretumScore(BaseModel):
    name: str
    total: int
    species_count: int
    winner: bool
    species: dict[str, int]


class ArboretumScores(BaseModel):
    players: list[ArboretumScore]
    warnings: list[str]
