import io
import re

import pytest
from django.test import Client
from django.urls import reverse
from PIL import Image, ImageChops, ImageDraw

from journal.images import fonts
from journal.models import Campaign, Link, Night, Photo, Play
from tests.helpers.arboretum_pads import enter
from tests.helpers.journal.keepsakes import text_of
from tests.helpers.tables import Table, picture

DAY = "2025-03-07"


def image_of(client, route, key):
    response = client.get(reverse(route, args=[key]))
    assert response["Content-Type"] == "image/jpeg"
    return Image.open(io.BytesIO(response.content))


def shows(image, colour):
    """Whether a good patch of it has about that colour."""
    distance = ImageChops.difference(image, Image.new("RGB", image.size, colour))
    red, green, blue = distance.split()
    return sum(ImageChops.lighter(ImageChops.lighter(red, green), blue).histogram()[:6]) > 3000


def add_photo(owner, colour, **fields):
    return Photo.add(owner, picture(Image.new("RGB", (400, 300), colour)), **fields)


def test_a_night_gives_each_game_its_winner_and_the_best_line(table):
    table.play("Azul", {"Dev": 50, "Mara": 40}, on="2025-01-01")
    table.play("Azul", {"Dev": 60, "Mara": 61}, on=DAY)
    table.play("Hive", {"Dev": 7, "Mara": 7}, on=DAY)
    play = table.play("Sky Team", {"Dev+Mara": ""}, winners=["Dev+Mara"], coop=True, on=DAY)
    Night.objects.filter(date=DAY).update(title="The <b>tie</b>", place="Mara’s")
    assert text_of(table.client, "night_share", play.night.uid) == (
        "The <b>tie</b>\nFriday 7 March 2025 · Mara’s\n\n"
        "Azul: 🏆 Mara · 61\nHive: 🏆 Dev and Mara · 7\nSky Team: 🏆 Won together\n\n"
        "A new Azul record: 61 by Mara, beating 50.\nThe night belongs to Mara"
    )


def test_every_winner_of_a_wide_tie_is_drawn(table, monkeypatch):
    drawn, names = (
        [],
        ["Alexandra Petrova", "Christopher Lee", "Margaret Okafor", "Elizabeth Brown"],
    )
    play = table.play("Ticket to Ride: Europe", dict.fromkeys(names, 90))
    monkeypatch.setattr(ImageDraw.ImageDraw, "text", lambda *given, **_: drawn.append(given[2]))
    image_of(table.client, "night_picture_file", play.night.uid)
    assert "Petrova, Christopher Lee, Margaret Okafor and Elizabeth Brown · 90" in " ".join(drawn)


def test_a_night_that_all_won_alike_belongs_to_nobody(table):
    table.play("Azul", {"Dev": 2, "Mara": 1})
    play = table.play("Hive", {"Dev": 1, "Mara": 2})
    assert "belongs" not in text_of(table.client, "night_picture", play.night.uid)


def test_a_result_lists_everyone_and_a_blank_is_no_zero(table):
    play = table.play("Azul", {"Kit": "", "Dev": 9, "Mara": 9}, on=DAY)
    assert text_of(table.client, "play_picture", play.uid) == (
        "Azul\nFriday 7 March 2025\n\nDev: 🏆 9\nMara: 🏆 9\nKit: –\n\nDev and Mara share it"
    )


def test_a_campaign_and_a_year_name_their_leaders(table):
    for score in (1, 3, 4):
        play = table.play("Azul", {"Dev": 2, "Mara": score}, on=DAY)
    table.play("Azul", {"Dev": 2, "Mara": 0}, on="2024-01-01")
    campaign = Campaign.named("Tiles", play.game)
    Play.objects.filter(night=play.night).update(campaign=campaign)
    words = text_of(table.client, "campaign_picture", campaign.uid)
    assert words.startswith("Tiles\nAzul · 3 plays\n\n1 · 7 Mar 2025: 🏆 Dev · 2\n")
    assert words.endswith("The campaign is led by Mara")
    assert text_of(table.client, "year_picture", 2025) == (
        "Our 2025 at the table\n3 plays · 1 night · 1 game\n\nAzul: 🏆 Mara · 2 of 3\n\n"
        "The longest streak was 2 wins in a row, by Mara.\nThe year belongs to Mara"
    )
    assert "Mara" not in text_of(Table("Outsider").client, "year_picture", 2025)


def test_guests_and_readers_get_nothing_from_other_nights(table):
    table.play("Azul", {"Dev": 50, "Mara": 40}, on="2025-01-01")
    play = table.play("Azul", {"Dev": 60, "Mara": 61})
    guest, recap = Client(), Link.for_recap(play.night)
    guest.post(Link.for_guests(play.night).path)
    for route, uid in (("play_picture", play.uid), ("night_picture", play.night.uid)):
        assert "beating 50" in text_of(table.client, route, uid)
        assert "beating 50" not in text_of(guest, route, uid)
    preview = re.search(
        r'og:image" content="http://testserver(.*?)"', Client().get(recap.path).text
    )
    path = reverse("night_picture_file", args=[play.night.uid])
    assert Client().get(preview[1]).content == guest.get(path).content
    assert guest.get(path).content != table.client.get(path).content


def test_it_has_the_best_photos_that_are_kept_and_none_of_their_metadata(table):
    play, gone = (table.play("Azul", {"Dev": 1}) for _ in range(2))
    add_photo(play, "black")
    exif = Image.Exif()
    exif[0x010F] = "Secret camera"
    Photo.add(play, picture(Image.new("RGB", (400, 300), "red"), exif=exif, comment="Secret"))
    add_photo(gone, "magenta", caption="Gone with its play")
    add_photo(play, "orange", caption="Gone").discard()
    add_photo(play, "blue", caption="Look")
    Night.objects.update(cover=add_photo(play.night, "cyan"))
    gone.discard()
    image = image_of(table.client, "night_picture_file", play.night.uid)
    colours = ("red", "magenta", "orange", "black", "blue", "cyan")
    assert [colour for colour in colours if shows(image, colour)] == ["red", "blue", "cyan"]
    assert [name for name, _ in image.applist] == ["APP0"]


def test_a_portrait_keeps_its_top_and_the_longest_caption_is_whole(table, monkeypatch):
    play, drawn = table.play("Azul", {"Dev": 1}), []
    caption = ("Mara counts her tiles again. " * 7)[:200]
    for height in (600, 610, 620):
        portrait = Image.new("RGB", (300, height), "blue")
        portrait.paste("red", (0, 0, 300, 40))
        Photo.add(play, picture(portrait), caption=caption)
    monkeypatch.setattr(ImageDraw.ImageDraw, "text", lambda *given, **_: drawn.append(given[2]))
    assert shows(image_of(table.client, "play_picture_file", play.uid), "red")
    assert " ".join(drawn).count(caption) == 3


def test_a_lost_file_leaves_the_rest(table):
    play = table.play("Azul", {"Dev": 1})
    lost = add_photo(play, "black")
    lost.large.storage.delete(lost.large.name)
    add_photo(play, "blue")
    assert shows(image_of(table.client, "play_picture_file", play.uid), "blue")


def test_the_winning_grid_is_drawn_while_the_cards_count(table):
    play, maple, oak = table.start(), "#fde2c6", "#ebdcc9"
    enter(table, play)
    table.finish(play)
    image = image_of(table.client, "play_picture_file", play.uid)
    assert shows(image, maple)  # Mara won with it.
    assert not shows(image, oak)
    table.post("pad_reopen", play)
    table.type(play, 1, "30", "row.MA")
    assert not shows(image_of(table.client, "play_picture_file", table.finish(play).uid), maple)


def test_the_longest_words_in_twelve_games_stay_within_the_margins(table, monkeypatch):
    boxes, text = [], ImageDraw.ImageDraw.text

    def measured(pen, place, words, colour, font, anchor):
        boxes.append((words, pen.textbbox(place, words, font, anchor)))
        text(pen, place, words, colour, font, anchor)

    for number in range(12):
        play = table.play(f"{number} {'Ж' * 190}", {"W" * 60: 123456.5, "Ω" * 60: 123456.5})
    Night.objects.update(title="Wide " * 40)
    monkeypatch.setattr(ImageDraw.ImageDraw, "text", measured)
    image = image_of(table.client, "night_picture_file", play.night.uid)
    assert sum(words.endswith("… 123456.5") for words, _ in boxes) == 12
    for index, (_, (left, top, right, bottom)) in enumerate(boxes):
        assert 60 < left < right < image.width - 60
        assert 60 < top < bottom < image.height - 60
        others = [box for _, box in boxes[:index]]
        assert not [
            b for b in others if b[0] < right and left < b[2] and b[1] < bottom and top < b[3]
        ]
    table.play("One too many", {"Dev": 1})
    assert "\n2 more\n" in text_of(table.client, "night_picture", play.night.uid) + "\n"


@pytest.mark.parametrize(
    ("text", "spelt"),
    [
        *[(name, name) for name in ("Łucja Nguyễn", "Ярослава Їжак", "Ελένη ἡ", "−3 · 4 × 2 – …")],
        ("Zoe\u0308", "Zoë"),
        ("김민수 wins", "GimMinSu wins"),
        ("Mara 🎲 and 🦊 share it 🎉!", "Mara and Fox share it!"),
        ("🎲", "Game Die"),
        ("a\tb\x07", "a b"),
    ],
)
def test_what_the_fonts_lack_is_spelt_out_or_left_out(text, spelt):
    assert fonts.spell(text, names={"🦊", "Mara 🎲"}) == spelt


def test_the_page_says_which_names_were_respelt(table):
    play = table.play("Azul", {"Ярослава": 2, "Ελένη": 1})
    assert "fonts lack" not in table.read(reverse("play_picture", args=[play.uid]))
    play = table.play("Azul", {"田中": 2, "Ελένη": 1})
    assert "lack some of this: 田中." in table.read(reverse("play_picture", args=[play.uid]))
    assert "田中 wins" in text_of(table.client, "play_picture", play.uid)
