"""Who is here and how much time they have, for suggesting a game. It lives in the address."""

from urllib.parse import urlencode

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from journal.forms.fields.finders import MultipleFinderField
from journal.models import Group, Player, Seat
from journal.nights.planning import likely_people
from journal.search import recent_names

_SUGGESTED = 6
_MOST_PEOPLE = 50
_LENGTHS = {"30": _("30 min"), "60": _("1 hour"), "90": _("90 min"), "": _("All night")}


class ChoosingForm(forms.Form):
    """Until the address says who is here, it holds the likeliest people."""

    minutes = forms.ChoiceField(required=False, choices=_LENGTHS, widget=forms.RadioSelect)

    def __init__(self, data: QueryDict, group: Group) -> None:
        if not {"minutes", "player"} & data.keys():
            seats = likely_people(group)
            data = QueryDict(mutable=True)
            data.setlist("player", [seat.player.uid for seat in seats if seat.player])
            data.setlist("guest", [seat.guest_name for seat in seats if not seat.player])
            data["minutes"] = ""
        super().__init__(data)
        self._group = group
        self._sent = data
        people = group.players.filter(is_bot=False)
        recent = recent_names.players(group).filter(is_bot=False, archived_at=None)[:_SUGGESTED]
        self.fields["player"] = MultipleFinderField(people, _("Someone else"), recent)

    @property
    def time(self) -> int | None:
        """The minutes that they have, or None for all night."""
        self.is_valid()
        return int(self.cleaned_data.get("minutes") or 0) or None

    @property
    def guests(self) -> list[str]:
        names = self._sent.getlist("guest")[:_MOST_PEOPLE]
        return [" ".join(name.replace("\0", "").split())[:60] for name in names]

    @property
    def query(self) -> str:
        sent = {name: self._sent.getlist(name) for name in ("player", "guest", "minutes")}
        return urlencode(sent, doseq=True)

    def people(self) -> list[Seat]:
        """A seat for each player and guest. A merged player's id leads to the survivor."""
        uids = [uid for uid in self._sent.getlist("player")[:_MOST_PEOPLE] if uid.isalnum()]
        known = Player._base_manager.filter(group=self._group).in_bulk(uids, field_name="uid")
        players = dict.fromkeys(known[uid].survivor() for uid in uids if uid in known)
        guests = [Seat(guest_name=name) for name in self.guests]
        return [Seat(player=player) for player in players] + guests
