"""Parts of pages that poll."""

from django.http import HttpRequest, HttpResponse


def unchanged(request: HttpRequest, version: str) -> HttpResponse | None:
    """The answer to a poll that already shows this version, such as `games.queries.revision()`."""
    return HttpResponse(status=204) if request.GET.get("v") == version else None
