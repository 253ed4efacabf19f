from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from games.visitors import club_of


class ClubMiddleware:
    """Serves each request in the club's time zone."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        with timezone.override(club_of(request).zone):
            return self.get_response(request)
