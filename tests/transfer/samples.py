"""Play logs as other programs write them."""

import io
import json
import zipfile
from xml.sax.saxutils import quoteattr

import openpyxl


def bgstats(*plays, games=(), players=()):
    """Game 1 is Azul and 2 is Pandemic. Players 1 to 3 are Dev, Mara and Kit; 4 is anonymous."""
    usual_games = [
        {"id": 1, "uuid": "G1", "name": "Azul", "bggId": 230802, "highestWins": True},
        {"id": 2, "uuid": "G2", "name": "Pandemic", "noPoints": 1, "cooperative": 1},
    ]
    usual_players = [
        {"id": 1, "uuid": "P1", "name": "Dev "},
        {"id": 2, "uuid": "P2", "name": "Mara"},
        {"id": 3, "uuid": "P3", "name": "Kit"},
        {"id": 4, "uuid": "P4", "name": "Anonym", "isAnonymous": True},
    ]
    usual = {"gameRefId": 1, "playDate": "2026-02-13 20:00:00"}
    return json.dumps(
        {
            "games": [*usual_games, *games],
            "players": [*usual_players, *players],
            "locations": [{"id": 1, "name": "Home"}],
            "plays": [{"uuid": f"A{n}", **usual, **play} for n, play in enumerate(plays)],
            "userInfo": {"email": "dev@example.org"},
        }
    )


def scored(*lines, **play):
    """Each line is a player's number, their score, whether they won, and perhaps more fields."""
    scores = [
        {"playerRefId": player, "score": score, "winner": won, **dict(*more)}
        for player, score, won, *more in lines
    ]
    return {"playerScores": scores, **play}


def bgg(*plays):
    def attributes(fields):
        return " ".join(f"{name}={quoteattr(str(value))}" for name, value in fields.items())

    def element(number, play):
        facts = {"id": number, "date": "2026-02-13", "quantity": 1, **play}
        players = "".join(f"<player {attributes(line)}/>" for line in facts.pop("players", ()))
        comments = f"<comments>{facts.pop('comments', '')}</comments>"
        item = '<item name="Azul" objectid="230802"/>'
        return f"<play {attributes(facts)}>{item}{comments}<players>{players}</players></play>"

    body = "".join(element(number, play) for number, play in enumerate(plays, 1))
    return f'<?xml version="1.0" encoding="utf-8"?><plays username="dev">{body}</plays>'


def many_plays(count):
    """A BG Stats export with five plays a night, among 40 people and 200 games."""
    games = [{"id": n, "uuid": f"G{n}", "name": f"Game {n}"} for n in range(10, 210)]
    players = [{"id": n, "uuid": f"P{n}", "name": f"Player {n}"} for n in range(10, 50)]
    plays = []
    for n in range(count):
        night = n // 5
        date = f"{2025 - night // 336}-{night // 28 % 12 + 1:02}-{night % 28 + 1:02} 20:00:00"
        seats = range(2 + n % 4)
        lines = [(10 + (n + 7 * s) % 40, f"{90 - 9 * s}+{n % 9}", s == 0) for s in seats]
        plays.append(scored(*lines, gameRefId=10 + n % 200, playDate=date, durationMin=30))
    return bgstats(*plays, games=games, players=players)


def zipped(entries):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as contents:
        for name, content in entries.items():
            contents.writestr(name, content)
    return file.getvalue()


def workbook(**sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()
