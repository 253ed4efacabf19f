"""Doing a thing once, however often bad wifi makes somebody ask for it."""

import hashlib
from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.base.actors import Actor
from games.base.refusals import WrongState
from games.models import Receipt

KEPT_FOR = timedelta(days=30)


def once(*, key: str | None, request: str, by: Actor, make: Callable[[], Any]) -> Any:
    """Call `make` and return the ids or counts that it made; for a key seen before, return those again.

    `request` is any text that tells this request from a different one. A refusal uses up no key.
    """
    if not key:
        return make()
    sender = f"user {by.user.pk}" if by.user else f"player {by.player and by.player.pk}"
    fingerprint = digest(f"{key} {request}")
    with transaction.atomic():
        receipt, new = Receipt.objects.get_or_create(
            digest=digest(f"{sender} {key}"), defaults={"fingerprint": fingerprint}
        )
        if new:
            receipt.made = make()
            receipt.save(update_fields=["made"])
            Receipt.objects.filter(created_at__lt=timezone.now() - KEPT_FOR).delete()
        elif receipt.fingerprint != fingerprint:
            raise WrongState("key-reused", _("This idempotency key was already used for a different request."))
        return receipt.made


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
