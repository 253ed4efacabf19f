"""API tokens and sign-in links. Only their hashes are stored, so each secret is seen once."""

import secrets

from django.contrib.auth.models import User
from django.db import transaction

from games.base.actors import Actor, require_organiser
from games.base.idempotency import digest
from games.base.validation import check_on_roster
from games.club.services.history import audit
from games.models import AccessKey, Player
from games.sentence import Sentence


def new_secret() -> str:
    return secrets.token_hex(20)


def find_key(secret: str) -> AccessKey | None:
    return AccessKey.objects.select_related("user", "player").filter(digest=digest(secret)).first()


def issue_token(*, user: User) -> str:
    secret = new_secret()
    AccessKey.objects.create(digest=digest(secret), user=user)
    return secret


@transaction.atomic
def issue_link(*, player: Player, by: Actor, secret: str | None = None) -> str:
    """The secret of a player's link, which is their API token too. It revokes their last."""
    require_organiser(by)
    player = Player.objects.select_for_update(no_key=True).get(pk=player.pk)
    check_on_roster(player, field="player")
    secret = secret or new_secret()
    AccessKey.objects.filter(player=player).delete()
    AccessKey.objects.create(digest=digest(secret), player=player)
    audit(by, Sentence("Made a sign-in link for %(player)s.", player=player), topic=player.topic)
    return secret


@transaction.atomic
def revoke_link(*, player: Player, by: Actor) -> None:
    require_organiser(by)
    revoked, _ = AccessKey.objects.filter(player=player).delete()
    if revoked:
        audit(by, Sentence("Revoked the sign-in link of %(player)s.", player=player), topic=player.topic)
