"""The site's own views, read as a stranger would read them."""

from urllib.parse import urlsplit

from django.contrib.auth.models import AnonymousUser
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.urls import resolve

from games.models import Club


class CopyRequest(HttpRequest):
    """It meets no middleware, so it has no session, and a members-only club does not turn it away."""

    is_for_copy = True

    def __init__(self, club: Club, path: str, query: str) -> None:
        super().__init__()
        self.method, self.user = "GET", AnonymousUser()
        self.path = self.path_info = path
        self.GET = QueryDict(query)
        self.META = {"SERVER_NAME": "localhost", "SERVER_PORT": "80", "QUERY_STRING": query, "atara.club": club}


def read(club: Club, path: str, query: str = "") -> bytes:
    request = CopyRequest(club, path, query)
    found = request.resolver_match = resolve(path)
    try:
        response: HttpResponse = found.func(request, *found.args, **found.kwargs)
    except Http404:
        # It was deleted after a page that links to it was written.
        return render(request, "404.html").content if path.endswith("/") else b""
    if response.has_header("Location"):
        return read(club, urlsplit(response["Location"]).path, query)
    return response.content
