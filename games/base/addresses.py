"""The site's address, as somebody else's phone must type it."""

from django.conf import settings
from django.http import HttpRequest


def public_url(request: HttpRequest | None, path: str) -> str:
    """For links that leave the page: QR codes, mail, calendars and the API."""
    if base := settings.PUBLIC_URL or settings.HALL_URL:
        return f"{base}{path}"
    return request.build_absolute_uri(path) if request else f"{settings.SERVED_URL}{path}"
