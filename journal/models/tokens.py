"""The tokens with which a member's programs use the API."""

import hashlib
import secrets

from django.db import models
from django.utils import timezone

from journal.language.isolation import isolated


def digest_of(secret: str) -> str:
    """A secret has 160 random bits, so a quick hash with no salt is enough."""
    return hashlib.sha256(secret.encode()).hexdigest()


class Token(models.Model):
    """It acts as one member in one journal, and is deleted with that membership."""

    membership = models.ForeignKey("journal.Membership", models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=60)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    can_write = models.BooleanField(default=False)
    # As with a sign-in, one that travels on plain http must open nothing at the public address.
    uses_https = models.BooleanField(default=False, editable=False)
    made_at = models.DateTimeField(default=timezone.now, editable=False)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["membership", "name"], name="one_token_a_name")
        ]

    def __str__(self) -> str:
        return isolated(self.name)

    def issue(self) -> str:
        """Saves the token and returns its secret, which is not kept."""
        secret = f"tn_{secrets.token_hex(20)}"
        self.digest = digest_of(secret)
        self.save()
        return secret
