"""A known log, written in any layout, language and format, reads back exactly."""

import csv
import datetime
import io
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

import pytest
from django.db import transaction
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from journal.models import Seat
from tests.helpers.random_runs import cases
from tests.helpers.transfer.logs import bring, read
from tests.helpers.transfer.workbooks import WRITERS

LANGUAGES = {
    "en": "Date, Game, Player, Score, Winner, Rank, yes, no",
    "de": "Datum, Spiel, Spieler, Punkte, Sieger, Platz, ja, nein",
    "fr": "Date, Jeu, Joueur, Points, Vainqueur, Classement, oui, non",
    "es": "Fecha, Juego, Jugador, Puntuación, Ganador, Posición, sí, no",
    "pt": "Data, Jogo, Jogador, Pontos, Venceu, Colocação, Sim, Não",
    "it": "Data, Gioco, Giocatore, Punteggio, Vincitore, Posizione, sì, no",
    "nl": "Datum, Spel, Speler, Punten, Winnaar, Plaats, ja, nee",
    "pl": "Data, Gra, Gracz, Punkty, Zwycięzca, Miejsce, tak, nie",
}
PEOPLE = ["Ann", "Björn", "Zoë", "Dag", "Max", "Mary Jo", "O’Neil"]


def winners(scores):
    return [name for name, score in scores.items() if score == max(scores.values())]


def padded(cells, width):
    return [*cells, *[""] * (width - len(cells))]


# Each takes the words and the scores of each play, and gives a header and each play's rows.
def row_per_player(words, plays):
    player, score, won, _, yes, no = words
    return [player, score, won], [
        [[name, n, yes if name in winners(play) else no] for name, n in play.items()]
        for play in plays
    ]


def row_per_place(words, plays):
    return [words[0], words[3], words[1]], [
        [[name, 1 + sum(other > n for other in play.values()), n] for name, n in play.items()]
        for play in plays
    ]


def column_per_player(words, plays):
    names = list(dict.fromkeys(name for play in plays for name in play))
    return names, [[[play.get(name, "") for name in names]] for play in plays]


def block_per_seat(words, plays):
    header = [f"{word} {seat}" for seat in range(1, 5) for word in words[:2]]
    return [*header, words[2]], [
        [[*padded([cell for pair in play.items() for cell in pair], 8), " & ".join(winners(play))]]
        for play in plays
    ]


def packed(words, plays):
    return [words[0]], [[[", ".join(f"{p} ({n})" for p, n in play.items())]] for play in plays]


def packed_bare(words, plays):
    return [words[0]], [[[" / ".join(f"{p} {n}" for p, n in play.items())]] for play in plays]


def packed_apart(words, plays):
    return words[:2], [[[", ".join(play), ", ".join(map(str, play.values()))]] for play in plays]


class Format(NamedTuple):
    write: Callable
    date_order: str = "ymd"


DATE_ORDERS = {
    "%Y-%m-%d": "ymd",
    "%d.%m.%Y": "dmy",
    "%m/%d/%y": "mdy",
    "%d %b %Y": "dmy",
    "%y%m%d": "ymd",
}


def as_text(separator, encoding, date_format):
    def write(table):
        text = io.StringIO()
        dated = [[f"{row[0]:{date_format}}", *row[1:]] for row in table[1:]]
        csv.writer(text, delimiter=separator).writerows([table[0], *dated])
        return text.getvalue().encode(encoding)

    return Format(write, DATE_ORDERS[date_format])


LAYOUTS = [
    *(row_per_player, row_per_place, column_per_player, block_per_seat),
    *(packed, packed_bare, packed_apart),
]
FORMATS = st.sampled_from([*map(Format, WRITERS.values())]) | st.builds(
    as_text,
    st.sampled_from(",;\t|"),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    st.sampled_from([*DATE_ORDERS]),
)
LOGS = st.lists(
    st.tuples(
        st.sampled_from(["Azul", "7 Wonders", "1830", "Go"]),
        st.dictionaries(st.sampled_from(PEOPLE), st.integers(25, 99), min_size=2, max_size=4),
    ),
    min_size=2,
    max_size=6,
)


def stored_seats(group):
    seats = Seat.objects.filter(side__play__in=group.plays.finished())
    play = ["side__play__night__date", "side__play__game__name"]
    return seats.values_list(*play, "player__name", "side__score", "side__won")


def true_role(header, words):
    if header in PEOPLE:
        return "result"
    roles = dict(zip(words, ["date", "game", "player", "score", "won", "rank"], strict=False))
    return roles[header.rstrip(" 1234")]


def true_answers(content, words, date_order):
    """Answers each question as the log's author would, until none is left."""
    truths = {"date_order": date_order, "cells": "scores", "last_row": "play"}
    answers = {"columns": {}}
    while questions := read(content, **answers)[0].questions:
        question = questions[0]
        if question.option == "column":
            header = question.choices[0].partition("=")[2]
            assert header not in answers["columns"], f"Asked again: {question}"
            answers["columns"][header] = true_role(header, words)
        else:
            assert question.option not in answers, f"Asked again: {question}"
            assert truths.get(question.option) in question.choices, question
            answers[question.option] = truths[question.option]
    return answers


@pytest.mark.slow
@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("layout", LAYOUTS, ids=lambda layout: layout.__name__)
def test_it_reads_back_exactly_once_its_questions_are_answered(table, layout, language):
    outcomes = Counter()

    @settings(
        max_examples=cases(10),
        phases=[Phase.generate],
        suppress_health_check=[HealthCheck.too_slow],
    )
    @given(LOGS, st.dates(datetime.date(2015, 1, 1), datetime.date(2025, 12, 1)), FORMATS)
    def check(log, first_date, file_format):
        words = LANGUAGES[language].split(", ")
        header, bodies = layout(words[2:], [scores for _, scores in log])
        dates = [first_date + datetime.timedelta(days=3 * n) for n in range(len(log))]
        grid = [[*words[:2], *header]]
        seats = []
        for date, (game, scores), body in zip(dates, log, bodies, strict=True):
            grid += [[date, game, *row] for row in body]
            seats += [(date, game, p, n, p in winners(scores)) for p, n in scores.items()]
        content = file_format.write(grid)
        answers = true_answers(content, words, file_format.date_order)
        outcomes["asked" if any(answers.values()) else "not asked"] += 1
        with transaction.atomic():
            bring(table.group, content, **answers)
            assert sorted(stored_seats(table.group)) == sorted(seats), (grid, answers)
            assert table.group.plays.count() == len(log)
            transaction.set_rollback(True)

    check()
    assert outcomes["not asked"] >= outcomes["asked"] / 2, outcomes
