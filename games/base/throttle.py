"""Limits on how often a visitor may have records replayed."""

import hashlib
import time
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest, HttpResponseBase, JsonResponse
from django.middleware.csrf import get_token
from django.shortcuts import render
from django.utils.translation import gettext as _

from games.base.visitors import actor_of

# In a minute. A whole hall may share one address, and the board asks at each pause in typing.
FOR_A_BROWSER = 300
FOR_AN_ADDRESS = 4000
WINDOW_SECONDS = 60

View = Callable[..., HttpResponseBase]


def limit_replays(view: View) -> View:
    """Answers 429 to a visitor or player who asks too often. Staff are never limited."""

    @wraps(view)
    def limited(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        return view(request, *args, **kwargs) if _may_replay(request) else _too_often(request)

    return limited


def _may_replay(request: HttpRequest) -> bool:
    actor = actor_of(request)
    if actor.is_staff:
        return True
    if actor.player:
        return times_asked(f"player {actor.player.pk}") <= FOR_A_BROWSER
    address = request.META.get("REMOTE_ADDR", "")
    browser = request.COOKIES.get(settings.CSRF_COOKIE_NAME, "")
    if not browser:
        get_token(request)  # Sets the cookie that tells this browser from its neighbours.
    # What a browser is refused does not count against its address, so one phone cannot use up the hall's share.
    return (
        times_asked(f"browser {address} {browser}") <= FOR_A_BROWSER
        and times_asked(f"address {address}") <= FOR_AN_ADDRESS
    )


def times_asked(who: str) -> int:
    """How many times they have asked since their minute began."""
    name = f"asked:{hashlib.sha256(who.encode(errors='replace')).hexdigest()}"
    began = cache.get_or_set(name, time.time(), WINDOW_SECONDS)
    # If the clock is set back, `began` outlives its minute.
    counter = f"{name}:{began}:{(time.time() - (began or 0)) // WINDOW_SECONDS}"
    cache.add(counter, 0, 2 * WINDOW_SECONDS)
    try:
        return cache.incr(counter)
    except ValueError:
        return 1


def _too_often(request: HttpRequest) -> HttpResponseBase:
    response: HttpResponseBase
    if "text/html" in request.headers.get("Accept", ""):
        response = render(request, "429.html", status=429)
    else:
        message = _("Wait a minute, then try again.")
        response = JsonResponse({"code": "too-often", "message": message}, status=429)
    response["Retry-After"] = WINDOW_SECONDS
    return response
