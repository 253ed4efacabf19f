"""The club and the actor behind a request, each looked up once."""

from typing import Any

from django.contrib.auth.models import User
from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from games.base.actors import Actor
from games.models import AccessKey, Club, Player

_SESSION_KEY = "player_key"


def club_of(request: HttpRequest) -> Club:
    if "atara.club" not in request.META:
        request.META["atara.club"] = Club.current()
    club: Club = request.META["atara.club"]
    return club


def actor_of(request: HttpRequest) -> Actor:
    """Whoever is signed in by cookie."""
    if "atara.actor" not in request.META:
        user = getattr(request, "user", None)
        request.META["atara.actor"] = Actor.of(user if isinstance(user, User) else None, _signed_in_player(request))
    actor: Actor = request.META["atara.actor"]
    return actor


def sign_in_player(request: HttpRequest, key: AccessKey) -> None:
    """The session holds the key, not the player, so that revoking a link signs its phones out."""
    request.session.cycle_key()
    request.session[_SESSION_KEY] = key.digest


def sign_out_player(request: HttpRequest) -> None:
    request.session.pop(_SESSION_KEY, None)


def page_context(request: HttpRequest) -> dict[str, Any]:
    return {"club": SimpleLazyObject(lambda: club_of(request)), "actor": SimpleLazyObject(lambda: actor_of(request))}


def _signed_in_player(request: HttpRequest) -> Player | None:
    digest = getattr(request, "session", {}).get(_SESSION_KEY)
    return Player.objects.filter(access_key__digest=digest).first() if digest else None
