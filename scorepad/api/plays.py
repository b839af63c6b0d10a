"""The routes that list, log, correct and delete plays, and add their photos."""

import datetime
from itertools import islice

from django.http import HttpRequest
from ninja import File, Query, Router, Status
from ninja.files import UploadedFile
from pydantic import Field

from journal import access
from journal.images.preparing import ImageError
from journal.language.sentences import worded
from journal.models import Group, Photo, Play
from journal.models.fields import new_uid
from journal.models.plays import PlayQuerySet
from journal.signals import announce
from scorepad.api import facts, outputs, results
from scorepad.api.inputs import CURSOR, PATTERNS_IN_WORDS, Correction, Id, NewPlay
from scorepad.api.routing import (
    TAKES_A_FILTER,
    Bearer,
    Paging,
    address_before,
    answers,
    filter_of,
)
from scorepad.away import erased_plays
from scorepad.away.names import second_uid
from scorepad.forms.log.form import locked
from scorepad.system.api_errors import ApiError

router = Router(tags=["Plays"])
_WRITER = Bearer(writes=True)


class PlayPaging(Paging):
    before: str | None = Field(None, pattern=CURSOR, description="Take it from `next`.")


@router.get("/plays/", response=answers({200: outputs.Plays}), openapi_extra=TAKES_A_FILTER)
def list_plays(request: HttpRequest, paging: Query[PlayPaging]) -> outputs.Plays:
    """The finished plays that the History's filter finds, newest first."""
    chosen = filter_of(request, PlayPaging.model_fields)
    place = _place_of(chosen.group, paging.before) if paging.before else None
    found = list(islice(chosen.plays_before(place), paging.limit + 1))
    page = found[: paging.limit]
    following = None
    if len(found) > paging.limit:
        last = page[-1]
        following = address_before(request, f"{last.date}.{last.position}.{last.uid}")
    plays = _whole_plays().filter(pk__in=[play.id for play in page]).newest_first()
    shown = [outputs.Play.of(play) for play in plays]
    return outputs.Plays(count=len(chosen.plays), next=following, results=shown)


@router.post(
    "/plays/", auth=_WRITER, response=answers({200: outputs.Play, 201: outputs.Play}, 403, 409)
)
def log_play(request: HttpRequest, sent: NewPlay) -> Status[outputs.Play]:
    """Logs a play. If its `id` was sent before, this answers 200 with the play as it is now."""
    group = access.group(request)
    with locked(group):
        if sent.id and (known := _sent_before(group, sent.id)):
            return Status(200, _shown(known))
        # An id of the journal's own making cannot clash with another journal's, or betray it.
        uid = second_uid(group, sent.id) if sent.id else new_uid()
        results.log(group, sent, _author(request), uid)
        facts.write(play := _find(request, uid), sent)
        return Status(201, _shown(play))


@router.get("/plays/{id}/", response=answers({200: outputs.Play}))
def get_play(request: HttpRequest, id: Id) -> outputs.Play:
    return outputs.Play.of(_find(request, id))


@router.patch("/plays/{id}/", auth=_WRITER, response=answers({200: outputs.Play}, 403))
def correct_play(request: HttpRequest, id: Id, sent: Correction) -> outputs.Play:
    """Writes the fields that are named, and no others. `sides` replaces the whole result."""
    play = _find(request, id)
    with locked(play.group, play.uid):
        results.correct(_find(request, play.uid), sent, _author(request))
        facts.write(_find(request, play.uid), sent)
        return _shown(play)


@router.delete("/plays/{id}/", auth=_WRITER, response=answers({204: None}, 403))
def delete_play(request: HttpRequest, id: Id) -> Status[None]:
    """Moves the play to Deleted, where a member can restore it."""
    _find(request, id).discard()
    return Status(204, None)


@router.post(
    "/plays/{id}/photos/",
    auth=Bearer(writes=True, takes_a_file=True),
    response=answers({201: outputs.Photo}, 403),
)
def add_photo(request: HttpRequest, id: Id, photo: File[UploadedFile]) -> Status[outputs.Photo]:
    """Adds a JPEG, HEIC, PNG, WebP or AVIF picture. The same file, sent again, adds nothing."""
    if len(request.FILES.getlist("photo")) > 1:
        raise ApiError("photo", "Send one photo at a time.")
    for name in sorted({*request.POST, *request.FILES} - {"photo"}):
        raise ApiError(name, "This address takes only a “photo”.")
    play = _find(request, id)
    try:
        added = Photo.add(play, photo)
    except ImageError as error:
        status = 413 if error.reason == "bytes" else 422
        raise ApiError("photo", worded(error.sentence(photo.name)), status) from error
    announce(group=play.group_id)
    return Status(201, outputs.Photo.of(added))


def _whole_plays() -> PlayQuerySet:
    return Play.objects.finished().with_facts().with_photos().select_related("night__group")


def _shown(play: Play) -> outputs.Play:
    return outputs.Play.of(_whole_plays().get(pk=play.pk))


def _find(request: HttpRequest, play_id: str) -> Play:
    """Takes the play's own id, or the one that a program logged it with."""
    play = _play_known_as(access.group(request), play_id)
    return access.find(request, _whole_plays(), play.uid if play else play_id)


def _play_known_as(group: Group, play_id: str) -> Play | None:
    return group.plays.filter(uid__in=[play_id, second_uid(group, play_id)]).order_by("pk").first()


def _sent_before(group: Group, play_id: str) -> Play | None:
    play = _play_known_as(group, play_id)
    if not play and erased_plays.includes(group, play_id, second_uid(group, play_id)):
        raise ApiError("id", "That play was stored, and has been erased since.", 409)
    if play and play.deleted_at:
        raise ApiError("id", "That play was stored, and is in Deleted now.", 409)
    if play and not play.finished_at:
        raise ApiError("id", "That is the id of a play that is still under way.", 409)
    return play


def _place_of(group: Group, cursor: str) -> tuple[datetime.date, int]:
    """Where the last page ended. A new play with an earlier time may have moved its last play."""
    day, position, uid = cursor.split(".")
    try:
        date = datetime.date.fromisoformat(day)
    except ValueError:
        raise ApiError("before", f"{PATTERNS_IN_WORDS[CURSOR]}.") from None
    play = group.plays.filter(uid=uid, night__date=date).first()
    return date, play.position if play else int(position)


def _author(request: HttpRequest) -> access.Visitor:
    user = access.membership(request).user
    return access.Visitor(user.username, user)
