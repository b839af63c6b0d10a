"""Who has a game, and what they think of it.

Neither model is unique by game and player, since a merge can bring two together.
"""

from decimal import Decimal
from typing import Any

from django.db import models, transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from journal.models.base import GroupRecord, Restorable
from journal.models.games import Game
from journal.models.goals import Challenge
from journal.models.people import Player

LONGEST_NOTE = 5000


class Copy(GroupRecord, Restorable):
    """A game on someone's shelf."""

    class Status(models.TextChoices):
        """A game as a whole has the first of these that any of its copies has."""

        OWNED = "owned", _("Owned")
        WISHED = "wished", _("Wished for")
        HAD = "had", _("Once had")

    game = models.ForeignKey(Game, models.CASCADE, related_name="copies")
    player = models.ForeignKey(Player, models.CASCADE, related_name="copies")
    status = models.CharField(max_length=16, choices=Status, default=Status.OWNED)
    price = models.DecimalField(max_digits=12, decimal_places=2, null=True, blank=True)
    currency = models.CharField(max_length=8, blank=True)
    acquired_on = models.DateField(null=True, blank=True)
    edition = models.CharField(max_length=200, blank=True)
    note = models.TextField(max_length=LONGEST_NOTE, blank=True)
    wants_to_buy = models.BooleanField(default=False)  # It counts only while the copy is a wish.

    class Meta:
        ordering = ["pk"]
        verbose_name_plural = "copies"

    def __str__(self) -> str:
        return _("%(player)s’s copy of %(game)s") % {"player": self.player, "game": self.game}

    @transaction.atomic
    def save(self, *args: Any, **kwargs: Any) -> None:
        """A copy that someone comes to own ends their wish for it, which goes to Deleted."""
        Challenge.keep_final_shelves(self.group)
        theirs = Copy.objects.filter(game=self.game_id, player=self.player_id, deleted_at=None)
        owned = theirs.filter(status=self.Status.OWNED)
        owned_before = owned.count()
        super().save(*args, **kwargs)
        if owned.count() > owned_before:
            theirs.filter(status=self.Status.WISHED).update(deleted_at=timezone.now())

    def get_absolute_url(self) -> str:
        return reverse("copy_edit", args=[self.uid])


class Rating(GroupRecord):
    """One player's mark out of 10 for a game. If a merge leaves two, the later counts."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="ratings")
    player = models.ForeignKey(Player, models.CASCADE, related_name="ratings")
    # A rating that is taken back becomes null, so that no import brings it again.
    value = models.DecimalField(max_digits=4, decimal_places=2, null=True, blank=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.player}, {self.game}: {self.value}"

    @classmethod
    @transaction.atomic
    def give(cls, player: Player, game: Game, value: Decimal | None) -> None:
        game.group.lock()
        if not cls.objects.filter(player=player, game=game).update(value=value):
            cls.objects.create(group=game.group, player=player, game=game, value=value)
