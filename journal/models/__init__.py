"""The journal's tables."""

from journal.models.changes import Change
from journal.models.games import Game, WinRule
from journal.models.goals import Challenge, Season
from journal.models.groups import Departure, Group, Membership
from journal.models.identities import ProviderIdentity
from journal.models.kept_views import KeptView
from journal.models.labels import Campaign, Label, Place, Role, Scenario
from journal.models.links import Link
from journal.models.nights import Night, Watcher
from journal.models.people import Colour, Player
from journal.models.photos import Photo
from journal.models.plays import Play
from journal.models.receipts import Receipt
from journal.models.replies import Reply
from journal.models.revisions import Revision
from journal.models.shelves import Copy, Rating
from journal.models.sides import Seat, Side
from journal.models.stored_filters import StoredCondition
from journal.models.tokens import Token
from journal.models.users import User

__all__ = [
    "Campaign",
    "Challenge",
    "Change",
    "Colour",
    "Copy",
    "Departure",
    "Game",
    "Group",
    "KeptView",
    "Label",
    "Link",
    "Membership",
    "Night",
    "Photo",
    "Place",
    "Play",
    "Player",
    "ProviderIdentity",
    "Rating",
    "Receipt",
    "Reply",
    "Revision",
    "Role",
    "Scenario",
    "Season",
    "Seat",
    "Side",
    "StoredCondition",
    "Token",
    "User",
    "Watcher",
    "WinRule",
]
