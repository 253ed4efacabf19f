from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.models.players import Player


class Authored(models.Model):
    """Who added a row, and when. With neither a user nor a player, the site did it by itself."""

    created_at = models.DateTimeField(_("when"), default=timezone.now)
    by_user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    by_player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")

    class Meta:
        abstract = True

    @property
    def author(self) -> str:
        if self.by_user:
            return self.by_user.get_username()
        return str(self.by_player) if self.by_player else gettext("Automatic")
