from django.db import models
from django.utils.translation import gettext_lazy as _


class Awarding(models.Model):
    """What a tournament and a season have in common."""

    categories = models.JSONField(_("categories"), default=list, blank=True)
    prizes = models.JSONField(_("prizes"), default=list, blank=True)

    class Meta:
        abstract = True
