from django.db import models
from django.db.models import F, Q
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.models import Player
from tournaments.models.tournaments import Tournament


class Entry(models.Model):
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entries")
    player = models.ForeignKey(Player, models.PROTECT, related_name="entries", verbose_name=_("player"))
    seed = models.PositiveSmallIntegerField(_("seed"), null=True, blank=True)
    drawn_seed = models.PositiveSmallIntegerField(null=True, blank=True, help_text="Null for anyone not in the draw.")
    checked_in = models.BooleanField(_("checked in"), default=False)
    withdrawn = models.BooleanField(_("withdrawn"), default=False)
    withdrawn_early = models.BooleanField(default=False, help_text="Withdrew before the groups ended.")

    class Meta:
        verbose_name = _("entry")
        verbose_name_plural = _("entries")
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["tournament", "player"], name="entered_once"),
            models.UniqueConstraint(fields=["tournament", "drawn_seed"], name="one_player_a_seed"),
        ]

    def __str__(self) -> str:
        return str(self.player)


class RoundOff(models.Model):
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="rounds_off")
    round = models.PositiveSmallIntegerField(_("round"))
    half_point = models.BooleanField(_("half a point"), default=False)

    class Meta:
        ordering = ["round"]
        constraints = [models.UniqueConstraint(fields=["entry", "round"], name="one_round_off")]

    def __str__(self) -> str:
        return gettext("Round %(number)s") % {"number": self.round}


class KeepApart(models.Model):
    """Two players, such as siblings, whom a Swiss pairs only if it must."""

    first = models.ForeignKey(Entry, models.CASCADE, related_name="+")
    second = models.ForeignKey(Entry, models.CASCADE, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["first", "second"], name="kept_apart_once"),
            models.CheckConstraint(condition=Q(first__lt=F("second")), name="kept_apart_in_order"),
        ]

    def __str__(self) -> str:
        return f"{self.first} – {self.second}"
