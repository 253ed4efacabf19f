from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.models import Player
from tournaments.models.tournaments import Tournament

ADULT_AGE = 18


class Registration(models.Model):
    """A stranger's request to enter. Nothing in it is public, nor mailed to anybody, until it is accepted."""

    class Status(models.TextChoices):
        PENDING = "pending", _("Waiting for an answer")
        ACCEPTED = "accepted", _("Accepted")
        DECLINED = "declined", _("Declined")

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="registrations")
    name = models.CharField(_("name"), max_length=100)
    alias = models.CharField(
        _("name to show in public"),
        max_length=100,
        blank=True,
        help_text=_("Optional: shown in place of the real one."),
    )
    email = models.EmailField(_("e-mail"), blank=True, help_text=_("Optional: for the answer, and for pairings."))
    club = models.CharField(_("club"), max_length=100, blank=True)
    born = models.CharField(
        _("year of birth"), max_length=10, blank=True, help_text=_("Needed for anybody under 18, and for age prizes.")
    )
    guardian = models.CharField(
        _("parent or guardian"), max_length=150, blank=True, help_text=_("For anybody under 18: their name and phone.")
    )
    language = models.CharField(max_length=2, blank=True)
    status = models.CharField(max_length=10, choices=Status, default=Status.PENDING)
    player = models.ForeignKey(Player, models.CASCADE, null=True, blank=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name

    @property
    def may_be_a_child(self) -> bool:
        """With a year alone, whoever turns 18 this year may not have yet."""
        today = timezone.localdate()
        return bool(self.born) and f"{self.born}-12-31"[:10] > f"{today.year - ADULT_AGE}-{today:%m-%d}"
