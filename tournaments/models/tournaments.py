from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.models import Player
from games.refusals import say
from tournaments.formats import FORMATS, Format


def format_choices() -> list[tuple[str, str]]:
    return [(name, say(rules.label)) for name, rules in FORMATS.items()]


class Tournament(models.Model):
    class Status(models.TextChoices):
        REGISTRATION = "registration", _("Taking entries")
        RUNNING = "running", _("In play")
        FINISHED = "finished", _("Ended")
        CANCELLED = "cancelled", _("Cancelled")

    class Seeding(models.TextChoices):
        RATING = "rating", _("By rating")
        LOT = "lot", _("By lot")

    name = models.CharField(_("name"), max_length=150)
    venue = models.CharField(_("venue"), max_length=150, blank=True)
    description = models.TextField(_("description"), max_length=4000, blank=True)
    format = models.CharField(_("format"), max_length=30, choices=format_choices, default="single-elimination")
    options = models.JSONField(default=dict, blank=True)
    tiebreaks = models.JSONField(_("tiebreaks"), default=list, blank=True)
    best_of = models.PositiveSmallIntegerField(_("best of"), default=3, help_text=_("Games in a match: an odd number."))
    rated = models.BooleanField(_("rated"), default=True)
    variant = models.CharField(_("board"), max_length=40)
    seeding = models.CharField(
        _("seeding"),
        max_length=10,
        choices=Seeding,
        default=Seeding.RATING,
        help_text=_("Seeds that you give come first; this orders everybody else."),
    )
    starts_at = models.DateTimeField(
        _("starts at"), null=True, blank=True, help_text=_("It starts by itself then. Empty: you start it.")
    )
    check_in = models.BooleanField(
        _("check-in"), default=False, help_text=_("Whoever has not checked in is left out of the draw.")
    )
    open_entry = models.BooleanField(
        _("open entry"), default=True, help_text=_("Players with a sign-in link may enter themselves.")
    )
    review_pairings = models.BooleanField(
        _("review pairings"), default=False, help_text=_("Each Swiss round is a draft until you publish it.")
    )
    claim_minutes = models.PositiveIntegerField(
        _("minutes to answer a reported result"),
        null=True,
        blank=True,
        help_text=_("After this long, a result that the rival has not answered becomes official. Empty: never."),
    )

    status = models.CharField(_("status"), max_length=12, choices=Status, default=Status.REGISTRATION)
    champion = models.ForeignKey(
        Player, models.PROTECT, null=True, blank=True, related_name="titles", verbose_name=_("champion")
    )
    created_at = models.DateTimeField(default=timezone.now)
    started_at = models.DateTimeField(null=True, blank=True)
    finished_at = models.DateTimeField(null=True, blank=True)
    rounds_published = models.PositiveSmallIntegerField(default=0)
    taken_back = models.BooleanField(default=False, help_text="The next Swiss round waits for the organiser.")
    plan = models.JSONField(null=True, blank=True, help_text="A way to pair the remaining Swiss rounds.")
    due_at = models.DateTimeField(null=True, blank=True, db_index=True, help_text="When a worker is next needed.")
    failure = models.TextField(blank=True, help_text="Why the worker's last attempt failed.")
    failures = models.PositiveIntegerField(default=0)

    class Meta:
        verbose_name = _("tournament")
        verbose_name_plural = _("tournaments")
        indexes = [models.Index(fields=["status", "finished_at"], name="tournaments_in_order")]
        constraints = [
            models.CheckConstraint(
                condition=models.Q(champion=None) | models.Q(status="finished"), name="champion_once_finished"
            )
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("tournament", args=[self.pk])

    @property
    def rules(self) -> Format:
        return FORMATS[self.format]

    @property
    def topic(self) -> str:
        """What its lines in the history are filed under."""
        return f"tournament:{self.pk}"


class Round(models.Model):
    """The times of a round, counted through the whole event. A round without times needs no row."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="rounds")
    number = models.PositiveSmallIntegerField(_("round"))
    opens_at = models.DateTimeField(_("opens at"), null=True, blank=True)
    deadline = models.DateTimeField(_("deadline"), null=True, blank=True)

    class Meta:
        verbose_name = _("round time")
        verbose_name_plural = _("round times")
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["tournament", "number"], name="one_round_a_number")]

    def __str__(self) -> str:
        return gettext("Round %(number)s") % {"number": self.number}
