"""All that the journal asks of the app that scores its plays, which `JOURNAL_SCORER` names.

The journal imports nothing from that app, and names none of its templates or tags. Besides this
interface, it only links to some of that app's pages by their URL names.
"""

from collections.abc import Collection
from contextlib import AbstractContextManager
from enum import StrEnum
from functools import cache
from typing import Protocol

from django.conf import settings
from django.utils.module_loading import import_string


class Slot(StrEnum):
    """A place on a journal's page that the scorer fills. A template says `{% slot "NAME" %}`."""

    EVERY_PAGE = "every_page"  # Above the content.
    SETUP = "setup"  # Above the form that sets up a new server.
    ACCOUNT = "account"  # Under the button that signs out.
    ACCOUNT_LINKS = "account_links"  # Among the account page's rows.
    OWNERS_NOTICES = "owners_notices"  # On a journal's own page, for its owners.
    GAME_LINKS = "game_links"  # In the bar of a game's page.
    GAME_NOTICES = "game_notices"  # Above a game's name.
    GAME_FIGURES = "game_figures"  # After a game's usual figures.
    PLAY_EDIT = "play_edit"  # In the bar of a play's page.
    PLAY_NOTICES = "play_notices"  # Above a play's result.
    RESULT_DOUBTS = "result_doubts"  # Above the winner's name.
    RESULT_DETAILS = "result_details"  # Under the scores.
    RESULT_TIEBREAKS = "result_tiebreaks"  # Under the whole result.
    PLAY_LINKS = "play_links"  # Among the links at the end of a play's page.


class Scorer(Protocol):
    def template_for(self, slot: Slot) -> str:
        """The name of the template that fills the slot. It is given the page's own context."""

    def game_names(self, name: str, bgg_id: int | None) -> tuple[str, ...]:
        """The game's names in every language, if it has a built-in sheet."""

    def sheet_word(self, name: str, bgg_id: int | None, row_key: str | None, text: str) -> str:
        """Translates a row's stored label or, with no row, a tiebreak's unit.

        A word that is not from the built-in sheet of the game with that name and id is returned
        as it is.
        """

    def plays_with_cards_of(self, player_id: int) -> frozenset[int]:
        """The ids of the plays in which this person's score was worked out from their cards."""

    def lock_pads(self, group_id: int, play_ids: Collection[int]) -> None:
        """Makes edits of these plays' pads wait until the current transaction ends."""

    def follow_people(self, play_ids: Collection[int]) -> None:
        """Has the pads show who sits in these plays now."""

    def follow_expansions(self, play_ids: Collection[int]) -> None:
        """Has the pads count the rows of the expansions that these plays list now."""

    def with_rows_for(self, expansion_uid: str, name: str, play_ids: Collection[int]) -> list[int]:
        """The ids of those plays whose sheet has rows for this expansion. A new one has no uid."""

    def erasing(self) -> AbstractContextManager[None]:
        """Surrounds a transaction that erases for good, and wipes what that leaves on the disk.

        It and the two that follow raise `ChangeError` while an import or export is under way.
        """

    def forget_records(self, group_id: int, uids: Collection[str]) -> None:
        """Erases what it keeps about these records by their ids. They are about to be erased."""

    def forget_journal(self, group_id: int) -> None:
        """Removes the files of the journal's imports and exports. It is about to be erased."""

    def forget_author(self, user_id: int) -> None:
        """Takes the account's name off what it wrote on pads."""

    def remove_photo_files(self, names: Collection[str]) -> None:
        """On commit, or after a kill, removes those of the files that no photo has any more."""


@cache
def scorer() -> Scorer:
    found: Scorer = import_string(settings.JOURNAL_SCORER)()
    return found
