"""The roles that a spreadsheet's columns can have, and the headers that people give them."""

import re
import unicodedata

ROLES = {
    "ignore": "Leave out",
    "date": "Date",
    "game": "Game",
    "player": "Names of players",
    "result": "This player’s results",
    "score": "Score",
    "rank": "Finishing place",
    "won": "Won, or the winner’s name",
    "finisher": "Who came in this place",
    "play": "Id of the play",
    "team": "Team",
    "role": "Role or colour",
    "place": "Where it was played",
    "minutes": "Length in minutes",
    "notes": "Notes",
    "score_text": "Score as typed",
    "kind": "Player, guest or bot",
    "player_id": "Id of the player",
    "bgg_id": "BoardGameGeek id",
    "win_rule": "Highest, lowest or no points",
    "coop": "Co-op",
    "in_stats": "In the stats",
    "decided_by": "How it was decided",
    "reason": "Why it was decided",
    "started_at": "When it started",
    "finished_at": "When it finished",
}

_SYNONYMS = {
    "date": "date played, play date, game date, played, played on, played at, when, day, "
    "when did you play, datetime, date time, timestamp, datum, fecha, data, dato",
    "game": "game name, game title, game played, title, board game, boardgame, games, "
    "what game, which game, what game did you play, what did you play, spiel, jeu, "
    "juego, gioco, spel, jogo, gra",
    "player": "players, player name, player names, name, names, person, who, participant, "
    "participants, who played, p, p name, spieler, joueur, joueurs, jugador, giocatore, speler, "
    "nom, nombre",
    "score": "scores, points, pts, vp, vps, victory points, total, total score, total points, "
    "final score, player score, player points, p score, punkte, puntos, punti, punten",
    "rank": "ranking, position, pos, finish, placing, placement, final rank, standing, "
    "player rank, player place, finishing place, finishing position, platz, rang",
    "won": "win, wins, winner, winners, is winner, victory, outcome, result, w l, win loss, "
    "won by, who won, player win, player won, sieger, gewinner, gewonnen, gagnant, "
    "ganador, winnaar",
    "finisher": "st, nd, rd, th, st place, nd place, rd place, th place, first, second, third, "
    "fourth, fifth, sixth, first place, second place, third place, fourth place, runner up, loser",
    "play": "play id, playid, id, match, match id, session, session id, game id, gameid, "
    "game no, game number, play no, play number, partie",
    "role": "colour, color, faction, character, corporation, player color, player colour",
    "place": "location, where, venue, ort, lieu",
    "minutes": "duration, length, mins, duration min, duration minutes, play time, playtime",
    "notes": "note, comment, comments, remarks, notizen, kommentar",
    "bgg_id": "bgg, bggid, objectid",
    "ignore": "no, nr, number, year, month, week, weekday, time, round, rounds, season, rating, "
    "player count, num players, number of players, no of players, of players, average, sum, "
    "winning score, high score, margin, index, unnamed, row, count, weight, complexity",
}
_BY_WORDS = {role.replace("_", " "): role for role in ROLES} | {
    words: role for role, synonyms in _SYNONYMS.items() for words in synonyms.split(", ")
}


def words_of(header: str) -> str:
    """For example "player name", from "Player1_Name:" or "playerName (first)"."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|\([^()]*\)", " ", header[:100])
    return " ".join(re.findall(r"[^\W\d_]+", unicodedata.normalize("NFKC", spaced).lower()))


def role_named(header: str) -> str:
    """Nothing for a header that could be anything, such as a person's name."""
    return _BY_WORDS.get(words_of(header), "")


def person_in(header: str) -> str:
    """For example "Ann", from "Ann" or "Ann’s score"."""
    return re.sub(r"(?i)(?<=\w)(['’]s)?[ _]\(?(score|points|pts|vp|place|rank)\)?$", "", header)
