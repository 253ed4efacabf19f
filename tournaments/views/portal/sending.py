"""The server's half of sending a form over bad wifi. The browser's half is `send.js`."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe


def finish(request: HttpRequest, url: str) -> HttpResponse:
    """Ends a form. The script forgets a draft on this answer alone, never on a redirect, which may be to sign in."""
    if request.headers.get("X-Requested-With") == "fetch":
        return HttpResponse(status=204, headers={"Location": url})
    return redirect(url)


@require_safe
@cache_control(no_cache=True)
def offline_worker(request: HttpRequest) -> HttpResponse:
    """Not a static file, because a service worker only serves the pages beneath its own address."""
    return render(request, "portal/offline.js", content_type="text/javascript")
