from django.conf import settings
from django.db import models
from django.utils import timezone

from games.models.players import Player


class AccessKey(models.Model):
    """The hash of a secret: a user's API token, a player's link, or, with neither, the set-up link."""

    digest = models.CharField(max_length=64, unique=True)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="access_keys")
    player = models.OneToOneField(Player, models.CASCADE, null=True, related_name="access_key")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.CheckConstraint(condition=models.Q(user=None) | models.Q(player=None), name="key_has_one_holder")
        ]

    def __str__(self) -> str:
        return f"Access key {self.pk}"


class Receipt(models.Model):
    """What a request with an idempotency key made, so that a repeat makes nothing. It holds ids, never names."""

    digest = models.CharField(max_length=64, unique=True)
    fingerprint = models.CharField(max_length=64)
    made = models.JSONField(null=True)
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return f"Receipt {self.pk}"
