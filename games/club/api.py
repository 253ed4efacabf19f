"""Who is calling. What they may change is for the services to say."""

from typing import TYPE_CHECKING

from django.contrib.auth.models import AnonymousUser, User
from django.utils.translation import gettext as _
from rest_framework.authentication import BaseAuthentication, SessionAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.permissions import SAFE_METHODS, BasePermission
from rest_framework.request import Request

from games.base.actors import Actor
from games.base.api.requests import caller
from games.base.visitors import actor_of, club_of
from games.club.services.access import find_key

if TYPE_CHECKING:
    # That module imports this one, through the settings.
    from rest_framework.views import APIView

Caller = tuple[User | AnonymousUser, Actor]


class BearerAuthentication(BaseAuthentication):
    def authenticate(self, request: Request) -> Caller | None:
        scheme, _space, secret = request.headers.get("Authorization", "").partition(" ")
        if scheme.lower() != "bearer":
            return None
        key = find_key(secret.strip())
        if key is None or not (key.player or (key.user and key.user.is_active)):
            raise AuthenticationFailed(_("This token is not valid. It may have been revoked."), "bad-token")
        return key.user or AnonymousUser(), Actor.of(key.user, key.player)

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class CookieAuthentication(SessionAuthentication):
    """Players have a session too, but no user."""

    def authenticate(self, request: Request) -> Caller | None:
        actor = actor_of(request._request)
        if not actor.is_member:
            return None
        self.enforce_csrf(request)
        return actor.user or AnonymousUser(), actor


class PublicToRead(BasePermission):
    def has_permission(self, request: Request, view: "APIView") -> bool:
        return caller(request).is_member or (request.method in SAFE_METHODS and not club_of(request).members_only)
