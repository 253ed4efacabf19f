"""Parts of pages that poll."""

import zlib

from django.http import HttpRequest, HttpResponse

from games.models import HistoryLine, RatingLock


def unchanged(request: HttpRequest, version: str) -> HttpResponse | None:
    """The answer to a poll that already shows this version, such as `revision()`."""
    return HttpResponse(status=204) if request.GET.get("v") == version else None


def revision() -> str:
    """Changes whenever anything on a page may have. Several ids, since PostgreSQL can commit them out of order."""
    lines = list(HistoryLine.objects.values_list("pk", flat=True)[:50])
    ratings = list(RatingLock.objects.values_list("revision", flat=True))
    return f"{zlib.crc32(repr((lines, ratings)).encode()):08x}"
