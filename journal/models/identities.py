"""Who an account is at the provider of single sign-on."""

from django.db import models

from journal.models.users import User

LONGEST_PART = 255  # OpenID Connect sets this limit for a subject.


class ProviderIdentity(models.Model):
    """Only these two parts say who someone is. An e-mail address or a name can change hands."""

    user = models.OneToOneField(User, models.CASCADE, related_name="+")
    issuer = models.CharField(max_length=LONGEST_PART)
    subject = models.CharField(max_length=LONGEST_PART)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["issuer", "subject"], name="one_account_per_identity")
        ]

    def __str__(self) -> str:
        return f"{self.subject} at {self.issuer}"
