"""The address of each kind of page, in the sample journal."""

from django.core.files.base import ContentFile
from django.urls import reverse

from journal.models import (
    Campaign,
    Challenge,
    Copy,
    Game,
    Group,
    KeptView,
    Link,
    Night,
    Photo,
    Place,
    Play,
    Role,
    Season,
)
from scorepad.models import Import
from tests.helpers.transfer.logs import bring
from tests.helpers.transfer.samples import bgg

REFUSED_FILTER = "/plays/?start=soon"


def sample_pages():
    plays = Play.objects.finished()
    tie = plays.filter(decided_by="tiebreak").first()
    unfinished = Play.objects.get(finished_at=None)
    photo = Photo.objects.exclude(play=None).last()
    player = tie.group.players.first()
    refereed = plays.exclude(pad=None).exclude(pad__findings={}).first()
    links = [Link.for_recap(photo.play.night), Link.for_guests(unfinished.night)]
    links += [Link.for_invite(tie.group), Link.for_invite(Group.objects.first())]
    records = [
        refereed,
        player,
        tie,
        plays.filter(is_coop=True).first(),
        photo,
        photo.play.night,
        unfinished.pad,
    ]
    records += Game.objects.filter(name__in=["Arboretum", "Pandemic", "Skyjo", "Scythe"])
    records += [kind.objects.first() for kind in (Place, Role)] + [*Campaign.objects.all()]
    scythe = plays.filter(game__name="Scythe").first()
    campaign = Campaign.objects.get(game__is_coop=True)
    files = [ContentFile(b"date,game,Dev,Kit\n2026-02-13,Azul,50,7\nsoon,Azul,1,2", "plays.csv")]
    records += [Import.upload(tie.group, files), bring(tie.group, bgg({}, {"quantity": 0}))]
    plan, copy = Night.objects.get(is_planned=True), Copy.objects.exclude(note="").get()
    records += [*Challenge.objects.all(), *Season.objects.all(), copy, plan]
    view, challenge = KeptView.objects.get(), Challenge.objects.get(kind="games")
    shared = Link.for_view(view)
    Link.objects.filter(pk=shared.pk).update(shows_notes=True, shows_photos=True)
    placed = plays.exclude(place=None).first()
    links += [Link.for_recap(placed.night, place=placed.place)]
    links += [shared, Link.for_plan(plan)]
    return [
        *["/games/new/", "/games/choose/", "/games/figures/", "/games/figures/?all=costs"],
        *["/games/?show=unplayed&players=3", "/games/covers/", "/nights/plan/"],
        *["/challenges/", "/challenges/new/", "/seasons/new/", "/stats/?all=board"],
        *["/views/new/?mode=coop", view.get_absolute_url(), f"{shared.path}plays/"],
        reverse("view_edit", args=[view.uid]),
        reverse("view_replace", args=[view.uid], query={"mode": "coop"}),
        reverse("challenge_plays", args=[challenge.uid]),
        reverse("game_shelf", args=[tie.game.uid]),
        f"{links[-1].path}?as={plan.replies.first().uid}",
        "/account/devices/",
        "/icon/",
        "/account/tokens/",
        *["/transfer/", "/welcome/", "/photos/", f"/book/?start={photo.play.night.date}"],
        *["/", "/nights/", "/games/", "/players/", "/deleted/", "/account/", "/signin/"],
        *["/play/?game=Codenames", "/sheets/arboretum/print/", "/nowhere/"],
        "/sheets/arboretum/",
        *["/sheets/", "/sheets/agricola/", "/sheets/new/?copy=yahtzee"],
        *["/sheets/new/?copy=hearts", "/sheets/sushi-go/"],
        reverse("cards", args=[unfinished.uid]),
        reverse("how_it_scored", args=[refereed.uid]),
        *["/stats/", f"/stats/{photo.play.night.date.year}/", "/stats/1999/", "/nights/new/"],
        *["/stats/?end=1999-01-01", f"/nights/?player={player.uid}", REFUSED_FILTER],
        *["/plays/", f"/plays/?player={player.uid}&mode=competitive&sort=score"],
        *["/plays/select/", "/plays/change/campaign/?name=Skyjo", "/plays/change/person/"],
        reverse("player_edit", args=[player.uid]),
        reverse("game_edit", args=[tie.game.uid]),
        reverse("night_edit", args=[tie.night.uid]),
        *(link.path for link in links),
        *["/account/erase/", "/groups/new/", tie.group.get_absolute_url()],
        reverse("night_share", args=[unfinished.night.uid]),
        reverse("night_part_share", args=[placed.night.uid, placed.place.uid]),
        reverse("play_picture", args=[refereed.uid]),
        reverse("lineup", args=[tie.uid]),
        reverse("play_edit", args=[tie.uid]),
        *["/log/", "/places/", reverse("play_correct", args=[scythe.uid])],
        f"/play/?game={campaign.game.uid}&campaign={campaign.uid}",
        reverse("table_view", args=[unfinished.uid]),
        *(record.get_absolute_url() for record in records),
    ]
