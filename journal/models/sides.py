from django.db import models
from django.db.models import Q

from journal.models.fields import new_uid
from journal.models.people import Colour, Player
from journal.wording import join_names


def new_side_key() -> str:
    return new_uid()[:10]


class Side(models.Model):
    """A column on the pad: one player, a team, or everyone in a co-op game."""

    play = models.ForeignKey("journal.Play", models.CASCADE, related_name="sides")
    # Names the column on a pad. Unlike a primary key, it means the same on another server.
    key = models.CharField(max_length=16, default=new_side_key, editable=False)
    position = models.PositiveSmallIntegerField()
    # SQLite keeps 15 digits exactly. Null is a blank, which is not a zero.
    score = models.DecimalField(max_digits=15, decimal_places=4, null=True, blank=True)
    score_text = models.TextField(blank=True)
    # A list of {"row", "label", "text", "value"}, in the order of the sheet.
    breakdown = models.JSONField(default=list, blank=True)
    rank = models.PositiveSmallIntegerField(null=True, blank=True)
    won = models.BooleanField(null=True, blank=True)

    class Meta:
        ordering = ["position"]

    def __str__(self) -> str:
        return join_names([seat.name for seat in self.seats.all()], "&")

    @property
    def colour(self) -> str:
        return next((seat.colour for seat in self.seats.all()), Colour.GREY)


class Seat(models.Model):
    """A person on a side. With no player, it is a guest."""

    side = models.ForeignKey(Side, models.CASCADE, related_name="seats")
    position = models.PositiveSmallIntegerField(default=0)
    player = models.ForeignKey(Player, models.RESTRICT, null=True, blank=True, related_name="seats")
    guest_name = models.CharField(max_length=60, blank=True)

    class Meta:
        ordering = ["position"]
        indexes = [
            models.Index(fields=["guest_name"], condition=~Q(guest_name=""), name="named_guests")
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        return self.player.name if self.player else self.guest_name or "Guest"

    @property
    def colour(self) -> str:
        return self.player.colour if self.player else Colour.GREY

    @property
    def is_bot(self) -> bool:
        return bool(self.player and self.player.is_bot)
