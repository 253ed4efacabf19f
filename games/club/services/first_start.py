"""Claiming a new site, with a link that only whoever started it has seen."""

from typing import Any

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _

from games.base.actors import SYSTEM, Actor, Role
from games.base.idempotency import digest
from games.base.refusals import NotAllowed
from games.club.services.access import new_secret
from games.club.services.settings import edit_club
from games.club.services.staff import add_staff, lock_staff, organisers
from games.models import AccessKey


@transaction.atomic
def issue_setup_link() -> str | None:
    """The path of a fresh link, which revokes the last; or None once the club has an organiser."""
    lock_staff()
    _setup_keys().delete()
    if organisers().exists():
        return None
    secret = new_secret()
    AccessKey.objects.create(digest=digest(secret))
    return reverse("setup", args=[secret])


def opens_setup(secret: str) -> bool:
    return _setup_keys().filter(digest=digest(secret)).exists() and not organisers().exists()


@transaction.atomic
def set_up_club(*, secret: str, username: str, password: str, **settings: Any) -> User:
    """Store the club's settings and its first organiser, and use the link up."""
    lock_staff()
    if not opens_setup(secret):
        raise NotAllowed("forbidden", _("This set-up link no longer works."))
    _setup_keys().delete()
    user = add_staff(username=username, password=password, role=Role.ORGANISER, by=SYSTEM)
    edit_club(by=Actor.of(user), **settings)
    return user


def _setup_keys() -> QuerySet[AccessKey]:
    return AccessKey.objects.filter(user=None, player=None)
