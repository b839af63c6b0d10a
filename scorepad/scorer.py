"""The scorepad's side of the interface in `journal/scorer.py`."""

from collections.abc import Collection
from contextlib import AbstractContextManager

from journal.scorer import Scorer, Slot
from scorepad import erasing
from scorepad.models import Pad
from scorepad.pads import bulk_changes
from scorepad.translation.local_names import all_names, find_sheet
from scorepad.translation.sheet_words import word_of


class Scorepad(Scorer):
    def template_for(self, slot: Slot) -> str:
        return f"scorepad/slots/{slot}.html"

    def game_names(self, name: str, bgg_id: int | None) -> tuple[str, ...]:
        return all_names(name, bgg_id)

    def sheet_word(self, name: str, bgg_id: int | None, row_key: str | None, text: str) -> str:
        sheet = find_sheet(name, bgg_id)
        if row_key is None:
            known = [tiebreak.unit for tiebreak in sheet.tiebreaks]
        else:
            rows = [row for row in sheet.rows if row.key == row_key]
            known = [label for row in rows for label in (row.label, *row.edition_labels.values())]
        return word_of(sheet.key, text) if text in known else text

    def plays_with_cards_of(self, player_id: int) -> frozenset[int]:
        pads = Pad.objects.exclude(findings={}).filter(play__sides__seats__player=player_id)
        rows = pads.values_list("play", "play__sides__key", "findings")
        return frozenset(play_id for play_id, side, findings in rows if side in findings)

    def lock_pads(self, group_id: int, play_ids: Collection[int]) -> None:
        bulk_changes.lock_pads(group_id, play_ids)

    def follow_people(self, play_ids: Collection[int]) -> None:
        bulk_changes.reload_pages(play_ids)

    def follow_expansions(self, play_ids: Collection[int]) -> None:
        bulk_changes.follow_expansions(play_ids)

    def with_rows_for(self, expansion_uid: str, name: str, play_ids: Collection[int]) -> list[int]:
        return bulk_changes.with_rows_for(expansion_uid, name, play_ids)

    def erasing(self) -> AbstractContextManager[None]:
        return erasing.erasing()

    def forget_records(self, group_id: int, uids: Collection[str]) -> None:
        erasing.forget_records(group_id, uids)

    def forget_journal(self, group_id: int) -> None:
        erasing.forget_journal(group_id)

    def forget_author(self, user_id: int) -> None:
        erasing.forget_author(user_id)

    def remove_photo_files(self, names: Collection[str]) -> None:
        erasing.remove_photo_files(names)
