from django.db import models

from games.models import Match, Player
from games.refusals import say
from games.sentence import Sentence
from tournaments.formats import SlotKey
from tournaments.models.tournaments import Tournament


class InSlot(models.Model):
    stage = models.CharField(max_length=20)
    round = models.PositiveSmallIntegerField()
    index = models.PositiveSmallIntegerField()
    table = models.PositiveSmallIntegerField(null=True)
    label = models.JSONField(help_text="The round's name as a sentence, so that lists need not resolve the event.")

    class Meta:
        abstract = True

    @property
    def key(self) -> SlotKey:
        return SlotKey(self.stage, self.round, self.index)

    @property
    def round_name(self) -> str:
        return say(Sentence.from_json(self.label))


class PairingQuerySet(models.QuerySet["Pairing"]):
    def published(self) -> "PairingQuerySet":
        return self.filter(draft=False)


class Pairing(InSlot):
    """Who stands in a slot now. In a Swiss it is a fact; elsewhere it follows from the seeds and results."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="pairings")
    event_round = models.PositiveSmallIntegerField()
    first = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    second = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    bye = models.BooleanField(default=False)
    match = models.OneToOneField(Match, models.PROTECT, null=True, related_name="pairing")
    draft = models.BooleanField(default=False)
    notes = models.JSONField(default=list)

    objects = PairingQuerySet.as_manager()

    class Meta:
        ordering = ["event_round", "stage", "index"]
        constraints = [
            models.UniqueConstraint(fields=["tournament", "stage", "round", "index"], name="one_pairing_a_slot"),
            models.CheckConstraint(
                condition=models.Q(match=None) | models.Q(draft=False, first__isnull=False, second__isnull=False),
                name="match_needs_two_published",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.stage} {self.round}.{self.index + 1}"


class Fixture(InSlot):
    """The slot that a match was made for. It outlives the pairing, so that a void match can revive."""

    tournament = models.ForeignKey(Tournament, models.PROTECT, related_name="fixtures")
    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="fixture")

    def __str__(self) -> str:
        return f"{self.tournament}: {self.round_name}"
