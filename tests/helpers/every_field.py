"""Fills a journal so that it uses every field of every model."""

from django.test import Client
from django.utils import timezone
from PIL import Image

from journal.models import Game, Group, Label, Link, Night, Photo, Player, Rating, User
from journal.models.identities import ProviderIdentity
from scorepad.models import OwnSheet
from scorepad.transfer.writing.undoing import undo
from tests.helpers.api import Program
from tests.helpers.forms import OpenForm, editing
from tests.helpers.journal.stored_filters import choosing, keep
from tests.helpers.log_forms import logging
from tests.helpers.tables import picture, side_key
from tests.helpers.transfer.logs import TAKE, bring
from tests.helpers.transfer.samples import bgstats, scored


def fill_every_field(table):
    for fill in (
        fill_plays,
        fill_facts,
        fill_people,
        fill_shelves,
        fill_views,
        fill_deleted_things,
        fill_access,
    ):
        fill(table)
    undo(bring(table.group, "date,game,Dev\n2020-01-01,Go,51"))
    bring(table.group, "date,game,Dev,Mara\n2020-01-02,Go,51,40")
    corrected = bring(table.group, "date,game,Dev,Mara\n2020-01-03,Go,51,40", choices=TAKE)
    table.group.imports.filter(pk=corrected.pk).update(answers={"headers": ["date"]})
    bring(table.group, bgstats(scored((1, "200", 1), (2, "1", 0))))
    table.group.imports.create(is_busy=True)
    return table.group


def fill_plays(table):
    OpenForm(table.client, "/sheets/new/", "win_rule").send(name="Cave", **{"form-0-label": "Gems"})
    coop = table.play("Cave", {"Dev+?Ash": "4 + 4"}, winners=["Dev+?Ash"], coop=True, rule="lowest")
    editing(table.client, "play_edit", coop).send(notes="Close", tags="Cup", in_stats=None)
    editing(table.client, "game_edit", coop.game).send(
        name="Caves", minutes=20, year=2019, designers="A. Vale, R. Moss"
    )
    tie = table.start(sides=["Dev", "Mara", "Bot"])
    table.write(tie, "pad:layout", "rows")
    table.write(tie, "pad:nonsense", "refused")
    for side, text, row in [
        *[(0, "OA2 OA3", "input.grid"), (0, "OA5", "input.hand"), (1, "WI5", "input.hand")],
        *[(2, "WI6", "input.hand"), (0, "25", "row.JA"), (1, "2", "row.JA"), (1, "27", "row.JA")],
        *[(0, "2", "tiebreak.species"), (1, "3", "tiebreak.species")],
    ]:
        table.type(tie, side, text, row)
    tie.pad.rearrange([[seat] for seat in table.finish(tie).seats()], "highest", False)
    table.start("Go", ["Dev"])
    table.add_photo(tie)
    Photo.objects.update(side=tie.sides.get(key=side_key(tie, 1)), caption="Oaks")
    table.post("night_photos", tie.night, photo=picture(kind="PNG"))
    table.post("game_photos", tie.game, photo=picture(kind="WEBP"))
    Game.objects.filter(pk=tie.game_id).update(cover=Photo.objects.exclude(game=None).get())
    Night.objects.update(cover=Photo.objects.exclude(night=None).get())
    editing(table.client, "night_edit", tie.night).send(
        title="Oak", place="Home", notes="Cake", newcomers="Uma"
    )


def fill_facts(table):
    for name in ("Old", "New"):
        form = logging(table, "Root").row("Dev", roles=f"{name}, Cat", turn=1, won=True)
        form.facts(place=name, campaign=name, minutes=50, new_expansions="Moles")
        form.facts(scenario=f"{name}; Lake").save()
    table.group.plays.filter(minutes=50).update(rounds=7, cleared_facts=["tags"])
    for kind in Label.__subclasses__():
        old, new = (kind.objects.get(name=name) for name in ("Old", "New"))
        table.post(f"{kind._meta.model_name}_merge", old, other=new.uid)
    editing(table.client, "place_edit", table.group.places.get(name="New")).send(
        tags="Cosy", is_online="on"
    )


def fill_people(table):
    sam, samuel, sammy = (Player.add(table.group, name) for name in ("Sam", "Samuel", "Sammy"))
    table.post("player_distinguish", sam, other=samuel.uid)
    table.post("player_merge", sammy, other=sam.uid)
    editing(table.client, "player_edit", sam).send(tags="Club, Work")
    editing(table.client, "player_edit", samuel).send(name="Samwise")
    table.post("change_undo", table.group.changes.first())
    Player.objects.filter(pk=samuel.pk).update(archived_at=timezone.now())
    table.post(
        "game_merge", table.play("Og", {"Dev": 1}).game, other=Game.find(table.group, "Go").uid
    )


def fill_shelves(table):
    dev, root, moles = (
        Player.named(table.group, "Dev"),
        *(Game.find(table.group, n) for n in ("Root", "Moles")),
    )
    editing(table.client, "game_edit", moles).send(
        tags="Heavy, Cute", base=root.uid, is_expansion="on"
    )
    Game.objects.filter(pk=root.pk).update(cover_url="https://covers.example/root.jpg")
    Photo.objects.exclude(game=None).update(is_fetched=True)
    facts = {"price": "12,50 €", "acquired_on": "2024-05-01", "note": "Lent to Kit"}
    facts["edition"] = "Second printing"
    for status in ("had", "owned"):
        table.post("copy_add", root, player=dev.uid, status=status, **facts)
    table.post("copy_delete", root.copies.first())
    table.post("game_shelf", root, player=dev.uid, value="7.5")
    Rating.give(dev, moles, None)
    period = {"starts_on": "2025-01-01", "ends_on": "2025-12-31", "deleted_at": timezone.now()}
    rule = {"kind": "new", "game_count": 3, "play_count": 2}
    choosing(table.group.challenges.create(name="New", **period, **rule), "player=Dev&game=Root")
    table.group.challenges.create(kind="unplayed", **period)
    table.post("copy_add", moles, player=dev.uid, status="wished", wants_to_buy="on")
    choosing(table.group.seasons.create(name="Cup", **period), "game=Root&place=New")
    plan = {"date": "2999-01-01", "starts_at": "19:30", "asked": dev.uid, "games": root.uid}
    table.client.post("/nights/plan/", plan)
    Client().post(
        Link.objects.get(kind="plan").path, {"name": "Ash", "coming": "yes", "votes": root.uid}
    )
    night = Night.objects.get(is_planned=True)
    editing(table.client, "night_plan_edit", night).send(date="2999-01-02")


def fill_views(table):
    labels = "place=New&place=none&role=Cat&scenario=New&campaign=New&expansion=Moles"
    view = keep(table.group, f"{labels}&ahead=Dev/Mara&tag=Heavy&q=close&start=2025-01-01")
    table.post("view_share", view, make="", shows_notes="on", shows_photos="on")
    keep(table.group, "mode=solo", "Alone").discard()


def fill_deleted_things(table):
    """Three nights of one date: one deleted, one restored, and one that it took in."""
    nights = []
    for title in ("Deleted", "Restored", "Taken into it"):
        OpenForm(table.client, "/nights/new/", "date").send(
            date="2025-03-01", title=title, newcomers="Uma"
        )
        nights.append(Night.objects.latest("pk"))
        table.play(f"{title} game", {"Dev": 1}, on="2025-03-01")
        table.post("night_photos", nights[-1], photo=picture(Image.new("RGB", (9, len(title)))))
        if len(nights) < 3:
            table.post("night_delete", nights[-1])
    table.post("night_restore", nights[1])
    table.post("game_delete", Game.find(table.group, "Deleted game"))
    OpenForm(table.client, "/sheets/new/", "win_rule").send(name="Pit")
    table.post("sheet_delete", OwnSheet.objects.get(name="Pit"))


def fill_access(table):
    table.client.post("/account/language/", {"language": "en"})
    play = table.start("Azul", ["Dev"])
    Client().post(Link.for_guests(play.night).path, {"side": side_key(play, 0)})
    table.post("pad_reopen", table.play("Azul", {"Dev": 1}, on="2025-03-03"))
    Link.for_invite(table.group)
    ProviderIdentity.objects.create(user=table.owner, issuer="https://id.example", subject="1")
    Program(table, uses_https=True)
    editing(table.client, "play_edit", play).send(date="2025-03-02")
    Link.for_recap(play.night, table.owner)
    Link.for_recap(play.night, table.owner, table.group.places.get(name="New"))
    OpenForm(Client(), Link.for_signin(table.owner).path, "csrf").send()
    table.group.admit(User.objects.create_user("Kit"), is_owner=True).remove()
    Group.objects.create(name="Gone", time_zone="Asia/Tokyo").discard()
