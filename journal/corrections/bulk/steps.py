"""The writes that actions are made of. Each adds steps to a change, and has a way back.

Besides the usual keys, such a step has "bulk", which names its way back, and the ids of its
"plays". No write costs a query for each play.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from django.apps import apps
from django.db.models import Exists, Model, OuterRef, QuerySet

from journal.language.folding import match_key
from journal.models import Change, Game, Night, Place, Play, Player, Seat
from journal.models.base import Mergeable
from journal.models.plays import PlayQuerySet
from journal.models.tags import MOST_TAGS, clean_tags, has_tag, ids_by_tags

Step = dict[str, Any]
_Link = tuple[int, int, int]  # The ids of a link, of its play, and of what it lists.


def set_field(change: Change, plays: PlayQuerySet, field: str, new: object) -> None:
    """`new` is a value that JSON holds exactly, such as a record's id."""
    is_label = Play._meta.get_field(field).is_relation
    names = dict(plays.values_list(field, f"{field}__name")) if is_label else {}
    for old, ids in _by_value(plays, field).items():
        values = {"old": old, "new": new, "old_name": names.get(old)}
        _add_step(change, "field", Play, field, ids=ids, plays=ids, **values)
    plays.update(**{field: new})


def _put_back_field(change: Change, step: Step) -> list[int]:
    field, old = step["field"], step["old"]
    ids = _ids(_as_left(change, step, Play.objects.filter(pk__in=step["ids"]), field))
    if ids and step["old_name"]:
        # Undoing any import erases the labels that nothing uses.
        kind: Any = Play._meta.get_field(field).related_model
        old = _survivor(step, old) or kind.named(step["old_name"], Play.objects.get(pk=ids[0]).game)
    Play.objects.filter(pk__in=ids).update(**{field: old})
    _drop_from_merges(change, Play, field, ids)
    return ids


def set_nights_place(change: Change, nights: QuerySet[Night], name: str) -> None:
    """A night holds its place as text, which a rename alters, so the steps note the places too."""
    for old, ids in _by_value(nights, "place").items():
        places = {"old_place": _place_id(change, str(old)), "new_place": _place_id(change, name)}
        _add_step(change, "night", Night, "place", ids=ids, plays=[], old=old, new=name, **places)
    nights.update(place=name)


def _put_back_nights_place(change: Change, step: Step) -> list[int]:
    old, new = (Place._base_manager.filter(pk=step[k]).first() for k in ("old_place", "new_place"))
    name = step["old"]
    if old and old.survivor().name_key != match_key(name):
        name = old.survivor().name
    as_left = new.survivor().name if new else step["new"]
    ids = _ids(Night.objects.filter(pk__in=step["ids"], place=as_left))
    Night.objects.filter(pk__in=ids).update(place=name)
    _drop_from_merges(change, Night, "place", ids)
    return []


def _place_id(change: Change, name: str) -> int | None:
    place = Place.find_within(name, group_id=change.group_id) if name else None
    return place.pk if place else None


def link(change: Change, plays: PlayQuerySet, field: str, record: Model) -> None:
    """Adds the record to a list that each play has, such as its expansions."""
    ids = _ids(plays)
    _add_step(change, "link", Play, field, ids=ids, plays=ids, old=None, new=record.pk)
    _add_links(field, ids, record.pk)


def _put_back_link(change: Change, step: Step) -> list[int]:
    model, column = _link_table(step["field"])
    links = _as_left(change, step, model.objects.filter(play__in=step["ids"]), column)
    ids = list(links.values_list("play", flat=True))
    links.delete()
    return ids


def unlink(change: Change, plays: PlayQuerySet, field: str, record: Model) -> None:
    ids = _ids(plays)
    links = _links(field, ids, record.pk)
    values = {"old": record.pk, "new": None, "links": _noted(field, links)}
    _add_step(change, "unlink", Play, field, ids=ids, plays=ids, **values)
    links.delete()


def _put_back_unlink(change: Change, step: Step) -> list[int]:
    if not (record := _survivor(step, step["old"])):
        return []
    plays = Play.objects.filter(pk__in=step["ids"]).exclude(**{step["field"]: record})
    if isinstance(record, Game):  # After a merge, a play could become its own expansion.
        plays = plays.exclude(game=record)
    ids = _ids(plays)
    _add_links(step["field"], ids, record.pk, step.get("links", ()))
    return ids


def by_labels(plays: QuerySet[Play], field: str) -> dict[frozenset[int], list[int]]:
    """The ids of the plays, by the ids of the labels that they list in this field."""
    listed: dict[int, set[int]] = {pk: set() for pk in _ids(plays)}
    _model, column = _link_table(field)
    for pk, label in _unmerged_links(field, list(listed)).values_list("play", column):
        listed[pk].add(label)
    ids = defaultdict(list)
    for pk, labels in listed.items():
        ids[frozenset(labels)].append(pk)
    return ids


def relabel(change: Change, plays: PlayQuerySet, field: str, new: set[int]) -> None:
    """Makes these labels the whole of a list that each play has, such as its scenarios."""
    kind: Any = Play._meta.get_field(field).related_model
    names = dict(kind.objects.filter(group=change.group_id).values_list("pk", "name"))
    for old, ids in by_labels(plays, field).items():
        values = {"old": [(pk, names[pk]) for pk in sorted(old)], "new": sorted(new)}
        links = _noted(field, _unmerged_links(field, ids))
        _add_step(change, "labels", Play, field, ids=ids, plays=ids, links=links, **values)
    _replace_links(field, _ids(plays), new)


def _put_back_labels(change: Change, step: Step) -> list[int]:
    field = step["field"]
    as_left = frozenset(label.pk for pk in step["new"] if (label := _survivor(step, pk)))
    ids = by_labels(Play.objects.filter(pk__in=step["ids"]), field).get(as_left, [])
    if ids:
        # Undoing any import erases the labels that nothing uses.
        kind: Any = Play._meta.get_field(field).related_model
        game = Play.objects.get(pk=ids[0]).game
        old = [_survivor(step, pk) or kind.named(name, game) for pk, name in step["old"]]
        _replace_links(field, ids, {label.pk for label in old}, step.get("links", ()))
    return ids


def reseat(change: Change, seats: QuerySet[Seat], player: Player) -> None:
    """Gives the player these seats, which are all one person's."""
    rows = list(seats.values_list("pk", "side__play", "player", "guest_name"))
    ids, plays, olds, guest_names = map(list, zip(*rows, strict=True))
    values = {"old": olds[0], "new": player.pk, "guest_name": guest_names[0]}
    _add_step(change, "seat", Seat, "player", ids=ids, plays=plays, **values)
    Seat.objects.filter(pk__in=ids).update(player=player, guest_name="")


def _put_back_seat(change: Change, step: Step) -> list[int]:
    seats = _as_left(change, step, Seat.objects.filter(pk__in=step["ids"]), "player")
    player = None
    if step["old"] is not None:
        if not (player := _survivor(step, step["old"])):
            return []
        # Someone who has been seated again since cannot sit in the play twice.
        seated = Seat.objects.filter(side__play=OuterRef("side__play"), player=player.pk)
        seats = seats.exclude(Exists(seated.exclude(pk=OuterRef("pk"))))
    plays = dict(seats.values_list("pk", "side__play"))
    Seat.objects.filter(pk__in=plays).update(player=player, guest_name=step["guest_name"])
    _drop_from_merges(change, Seat, "player", plays)
    return list(plays.values())


def retag(change: Change, plays: PlayQuerySet, edit: Callable[[list[str]], list[str]]) -> None:
    for old, ids in ids_by_tags(plays):
        new = edit(old)
        _add_step(change, "tags", Play, "tags", ids=ids, plays=ids, old=old, new=new)
        Play.objects.filter(pk__in=ids).update(tags=new)


def _put_back_tags(change: Change, step: Step) -> list[int]:
    """Other tags that have come or gone since stay as they are."""
    added = [tag for tag in step["new"] if tag not in step["old"]]
    removed = [tag for tag in step["old"] if tag not in step["new"]]
    restored = []
    for now, ids in ids_by_tags(Play.objects.filter(pk__in=step["ids"])):
        others = [tag for tag in now if not has_tag(added, tag)]
        tags = step["old"] if now == step["new"] else clean_tags([*others, *removed])
        if tags != now and len(tags) <= MOST_TAGS:
            Play.objects.filter(pk__in=ids).update(tags=tags)
            restored += ids
    return restored


_WAYS_BACK: dict[str, Callable[[Change, Step], list[int]]] = {
    "field": _put_back_field,
    "night": _put_back_nights_place,
    "link": _put_back_link,
    "unlink": _put_back_unlink,
    "labels": _put_back_labels,
    "seat": _put_back_seat,
    "tags": _put_back_tags,
}


def put_back(change: Change, step: Step) -> list[int]:
    """Undoes the step wherever it is as it was left, and returns the ids of those plays."""
    return _WAYS_BACK[step["bulk"]](change, step)


def _add_step(change: Change, kind: str, model: type[Model], field: str, **rest: object) -> None:
    change.steps.append({"bulk": kind, "model": model._meta.label, "field": field, **rest})


def _ids(rows: QuerySet[Any]) -> list[int]:
    return list(rows.values_list("pk", flat=True))


def _by_value(rows: QuerySet[Any], field: str) -> dict[object, list[int]]:
    ids = defaultdict(list)
    for pk, value in rows.values_list("pk", field):
        ids[value].append(pk)
    return ids


def _as_left(change: Change, step: Step, rows: QuerySet[Any], field: str) -> QuerySet[Any]:
    """The rows that still hold the step's new value, or that a merge has moved from it since."""
    ids = _ids(rows.filter(**{field: step["new"]}))
    is_a_record = step["new"] is not None and rows.model._meta.get_field(field).is_relation
    kept = _survivor(step, step["new"]) if is_a_record else None
    if kept and kept.pk != step["new"]:
        merges = (each for _, each in _later_steps(change, rows.model, field))
        moved = {pk for each in merges if each["old"] == step["new"] for pk in each["ids"]}
        ids += moved.intersection(_ids(rows.filter(**{field: kept.pk})))
    found: QuerySet[Any] = rows.model.objects.filter(pk__in=ids)
    return found


def _drop_from_merges(change: Change, model: type[Model], field: str, ids: Iterable[int]) -> None:
    """A later merge no longer answers for rows that went back, or it could never be undone."""
    for later, step in _later_steps(change, model, field):
        if len(rest := sorted(set(step["ids"]).difference(ids))) < len(step["ids"]):
            step["ids"] = rest
            later.save(update_fields=["steps"])


def _later_steps(change: Change, model: type[Model], field: str) -> Iterator[tuple[Change, Step]]:
    """The steps by which merges and renames have written this field since, with their changes."""
    for later in change.group.changes.filter(pk__gt=change.pk, undone_at=None):
        for step in later.steps:
            if (step["model"], step["field"]) == (model._meta.label, field) and "bulk" not in step:
                yield later, step


def _survivor(step: Step, pk: int) -> Model | None:
    """The record may have been merged since, or erased by the undoing of its import."""
    model: Any = apps.get_model(step["model"])._meta.get_field(step["field"]).related_model
    record: Model | None = model._base_manager.filter(pk=pk).first()
    return record.survivor() if isinstance(record, Mergeable) else record


def _link_table(field: str) -> tuple[Any, str]:
    """The model of a list's links, and its field for the record that is listed."""
    relation: Any = Play._meta.get_field(field)
    return relation.remote_field.through, relation.m2m_reverse_field_name()


def _links(field: str, play_ids: list[int], pk: int) -> QuerySet[Any]:
    model, column = _link_table(field)
    links: QuerySet[Any] = model.objects.filter(play__in=play_ids, **{column: pk})
    return links


def _unmerged_links(field: str, play_ids: list[int]) -> QuerySet[Any]:
    """A link to a merged record is hidden, and only waits for that merge to be undone."""
    model, column = _link_table(field)
    links: QuerySet[Any] = model.objects.filter(play__in=play_ids)
    return links.filter(**{f"{column}__merged_into": None})


def _noted(field: str, links: QuerySet[Any]) -> list[_Link]:
    """A merge knows the links that it moved by their ids, so a link must come back with its own."""
    _model, column = _link_table(field)
    return list(links.values_list("pk", "play", column))


def _replace_links(
    field: str, play_ids: list[int], pks: set[int], noted: Sequence[_Link] = ()
) -> None:
    _model, column = _link_table(field)
    _unmerged_links(field, play_ids).exclude(**{f"{column}__in": pks}).delete()
    for pk in pks:
        linked = set(_links(field, play_ids, pk).values_list("play", flat=True))
        _add_links(field, [each for each in play_ids if each not in linked], pk, noted)


def _add_links(field: str, play_ids: list[int], pk: int, noted: Sequence[_Link] = ()) -> None:
    model, column = _link_table(field)
    ids = {play_id: link_id for link_id, play_id, listed in noted if listed == pk}
    # A database that was restored from a backup may have given an id out again.
    taken = set(_ids(model.objects.filter(pk__in=ids.values())))
    free = {play_id: link_id for play_id, link_id in ids.items() if link_id not in taken}
    model.objects.bulk_create(
        model(pk=free.get(play_id), play_id=play_id, **{f"{column}_id": pk}) for play_id in play_ids
    )
