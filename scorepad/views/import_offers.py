"""What an import's report offers: to be the file's owner, and to keep its score sheets."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from journal import access
from journal.corrections import merging
from journal.language.locales import whole_number
from journal.models import Membership, Player
from journal.models.changes import ChangeError
from journal.views.changes import announce_change
from scorepad.models import Import, Origin
from scorepad.models.reports import counts_in
from scorepad.pads.imported_sheets import imported_sheets, keep_imported_sheets


def offers(request: HttpRequest, source: Import) -> dict[str, Any]:
    member = access.membership_in(request, source.group.uid)
    return {
        "own_player": member.player,
        "owners": _owners_to_ask_about(source, member),
        "imported_sheets": imported_sheets(source),
    }


@require_POST
def import_claim(request: HttpRequest, uid: str) -> HttpResponse:
    source = access.find(request, Import, uid)
    member = access.membership_in(request, source.group.uid)
    owners = {player.uid: player for player in _owners_to_ask_about(source, member)}
    chosen, shown_as = request.POST.get("player", ""), request.POST.get("own", "")
    own = member.player.uid if member.player else ""
    if own and own == chosen:  # A second tap has nothing left to do.
        return redirect(source)
    try:
        # The page said whose plays would be merged, so that must still be true as well.
        if chosen not in owners or shown_as != own:
            raise ChangeError(_("The players have changed since, so nothing was changed."))
        announce_change(request, merging.claim_player(member, owners[chosen]))
    except ChangeError as error:
        messages.error(request, str(error))
    return redirect(source)


@require_POST
def import_keep_sheets(request: HttpRequest, uid: str) -> HttpResponse:
    source = access.find(request, Import, uid)
    found = keep_imported_sheets(source)
    if not found.new:
        messages.info(request, _("There are no score sheets left to keep."))
        return redirect(source)
    count = len(found.new)
    words = ngettext(
        "%(count)s game now opens on its own rows.",
        "%(count)s games now open on their own rows.",
        count,
    )
    sentences = [words % {"count": whole_number(count)}]
    if count := len(found.have_their_own):
        words = ngettext(
            "%(count)s game keeps the sheet that it had.",
            "%(count)s games keep the sheets that they had.",
            count,
        )
        sentences.append(words % {"count": whole_number(count)})
    messages.success(request, " ".join(sentences))
    return redirect(source)


def _owners_to_ask_about(source: Import, member: Membership) -> list[Player]:
    """Returns the files' owners who have no account, and never sat at a table with the member."""
    if source.undone_at or not (ids := counts_in(source.report).owner_ids):
        return []
    # An owner who is in none of the new plays has an origin only in an earlier import.
    uids = Origin.uids(source.group, Origin.Kind.PLAYER)
    named = Player._base_manager.filter(
        group=source.group, uid__in=[uids.get(key, key) for key in ids]
    )
    owners = Player.unclaimed(source.group).filter(pk__in=[each.survivor().pk for each in named])
    return [
        owner
        for owner in owners.order_by("pk")
        if not (member.player and merging.sat_together(member.player, owner))
    ]
