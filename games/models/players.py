from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.models.club import LANGUAGES
from games.names import fold


class PlayerQuerySet(models.QuerySet["Player"]):
    def listed(self) -> "PlayerQuerySet":
        """The roster: nobody who was merged away or erased."""
        return self.filter(merged_into=None, erased=False)

    def search(self, text: str, *, real_names: bool = False) -> "PlayerQuerySet":
        """Players whose name holds every word. Only staff may search the names behind aliases."""
        found = self
        for word in fold(text).split()[:10]:
            condition = models.Q(public_folded__contains=word)
            found = found.filter(condition | models.Q(folded__contains=word) if real_names else condition)
        return found

    def alphabetical(self, *, real_names: bool = False) -> "PlayerQuerySet":
        return self.order_by("sort_key" if real_names else "public_sort_key", "id")


class Player(models.Model):
    name = models.CharField(_("name"), max_length=100)
    alias = models.CharField(
        _("alias"), max_length=100, blank=True, help_text=_("If set, the only name that the public sees.")
    )
    club = models.CharField(_("club"), max_length=100, blank=True)
    email = models.EmailField(_("e-mail"), blank=True, help_text=_("For pairings and results. Never shown in public."))
    language = models.CharField(
        _("language"), max_length=2, choices=LANGUAGES, blank=True, help_text=_("For e-mail. Empty: the club's.")
    )
    merged_into = models.ForeignKey("self", models.PROTECT, null=True, editable=False, related_name="+", db_index=False)
    erased = models.BooleanField(default=False, editable=False)
    created_at = models.DateTimeField(_("added"), default=timezone.now, editable=False)

    folded = models.TextField(editable=False)
    public_folded = models.TextField(editable=False)
    sort_key = models.BinaryField()
    public_sort_key = models.BinaryField()

    objects = PlayerQuerySet.as_manager()

    class Meta:
        verbose_name = _("player")
        verbose_name_plural = _("players")
        ordering = ["public_sort_key", "id"]
        indexes = [
            models.Index(fields=["merged_into", "sort_key", "id"], name="players_by_name"),
            models.Index(fields=["merged_into", "public_sort_key", "id"], name="players_by_public_name"),
            models.Index(fields=["id"], condition=~models.Q(alias=""), name="players_with_alias"),
        ]

    def __str__(self) -> str:
        """The public name, so that printing a player by accident gives nothing away."""
        return self.public_name

    def get_absolute_url(self) -> str:
        return reverse("player", args=[self.pk])

    @property
    def topic(self) -> str:
        """What the lines about them in the history are filed under."""
        return f"player:{self.pk}"

    @property
    def public_name(self) -> str:
        if self.erased:
            return gettext("Former player %(number)s") % {"number": self.pk}
        return self.alias or self.name

    @property
    def staff_name(self) -> str:
        """For the admin alone: the real name, with the alias beside it."""
        return f"{self.name} ({self.alias})" if self.alias else self.public_name
