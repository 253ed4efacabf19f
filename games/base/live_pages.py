"""Pages that keep themselves current. A poll asks for the page's own address, with the revision it shows as `v`."""

from collections.abc import Callable, Mapping
from hashlib import sha256
from threading import Lock
from typing import Any
from urllib.parse import urlencode

from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.translation import get_language

from games.base.polling import revision, unchanged
from games.base.visitors import actor_of

KEEP_SECONDS = 60
# Phones that miss the cache together wait here for the first of them to fill it.
_rendering = Lock()


def live_page(
    request: HttpRequest,
    name: str,
    context: Callable[[], dict[str, Any]],
    *,
    query: Mapping[str, object] | None = None,
    audience: Callable[[], object] = str,
) -> HttpResponse:
    """`NAME.html`, or for a poll the `NAME_live.html` that it includes.

    That part is shared between readers, so it is rendered without the request. It may depend on `query`, on
    `for_staff` and on what `audience` returns, and on nothing else about the reader.
    """
    version = revision()
    if answer := unchanged(request, version):
        return answer
    chosen = {key: value for key, value in (query or {}).items() if value}
    shared = {
        "poll_url": f"{request.path}?{urlencode({**chosen, 'v': version})}",
        "for_staff": actor_of(request).is_staff,
        "audience": audience(),
    }
    if "v" not in request.GET:
        return render(request, f"{name}.html", context() | shared)
    key = "live:" + sha256(repr((shared, get_language())).encode()).hexdigest()
    return HttpResponse(cached(key, lambda: render_to_string(f"{name}_live.html", context() | shared)))


def cached(key: str, make: Callable[[], str]) -> str:
    part: str | None = cache.get(key)
    if part is None:
        with _rendering:
            part = cache.get(key)
            if part is None:
                part = make()
                cache.set(key, part, KEEP_SECONDS)
    return part
