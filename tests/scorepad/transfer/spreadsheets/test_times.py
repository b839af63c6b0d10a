"""A column for the time of day."""

from journal.models import Play
from tests.helpers.transfer.logs import bring, read


def log(*times):
    rows = [f"2026-02-13,{time},Azul,{60 + n},50" for n, time in enumerate(times)]
    return "\n".join(["Date,Time,Game,Dev,Mara", *rows])


def test_a_time_is_kept_and_moves_no_play_to_another_night(table):
    bring(table.group, log("19:30", "9:05 PM", "0:40", "late"))
    plays = Play.objects.order_by("pk")
    assert {str(play.night.date) for play in plays} == {"2026-02-13"}
    assert sorted((str(play.time_of_day), play.notes) for play in plays) == [
        ("00:40:00", ""),
        ("19:30:00", ""),
        ("21:05:00", ""),
        ("None", "Time: late"),
    ]


def test_lengths_are_not_taken_for_times_of_day():
    for lengths in (["1:30", "0:45"], ["20:15", "45:10"]):
        (reading,) = read(log(*lengths))
        assert "Columns that were not read: “Time” (2 cells)." in reading.remarks
