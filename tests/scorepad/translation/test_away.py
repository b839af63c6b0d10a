import pytest

from tests.helpers.away_plays import away_play, named, send


@pytest.fixture
def reader(table, pseudo_language):
    table.owner.language = pseudo_language
    table.owner.save()
    return table


@pytest.mark.parametrize("path", ["/away/", "/away/pad/", "/away/cards/"])
def test_a_shell_is_in_the_accounts_language_and_varies_by_nothing(reader, path):
    page = reader.client.get(path)
    assert "⁅Away⁆" in page.text
    assert "Vary" not in page.headers


def test_a_pad_is_read_translated_and_keeps_its_id_and_its_english_sheet(table, pseudo_language):
    english, local = (
        table.client.get("/away/sheets/azul/", headers={"Accept-Language": code}).json()
        for code in ("en", pseudo_language)
    )
    assert (local["id"], local["sheet"]) == (english["id"], english["sheet"])
    assert "⁅Score track⁆" in local["html"]["sheet"]
    assert local["setup"]["rows"][0]["label"] == "⁅Score track⁆"
    assert local["tiebreaks"]["rows"]["rule"] == "⁅Most full rows wins.⁆"


def test_a_kit_has_local_names_and_stored_scores(reader, pseudo_language):
    reader.play("Azul", {"Dev": "1.5", "Mara": 1})
    kit = reader.client.get("/away/kit/").json()
    games = {game["name"]: game for game in kit["games"]}
    record = kit["figures"][games["Azul"]["id"]]["record"]
    assert (kit["language"], record["score"]) == (pseudo_language, "1.5")
    assert "⁅Azul⁆" in games["Azul"]["otherNames"]
    assert "⁅Azul⁆" not in games
    assert games["⁅Skyjo⁆"]["sheet"] == "skyjo"
    assert games["⁅Skyjo⁆"]["winRule"] == "lowest"


def test_unnamed_guests_arrive_unnamed_and_match_those_at_home(reader):
    play = away_play(named("Azul"), [(None, "1.5"), (None, "1")])
    for number, side in enumerate(play["sides"], 1):
        side["seats"] = [{"guest_name": f"Guest {number}"}]
    sides = send(reader, play)["play"]["sides"]
    assert sides[0] == {"name": "⁅Guest 1⁆", "score": "1.5", "won": True}
    assert send(reader, {**play, "id": named("")["id"]})["question"]["about"] == "play"
