"""Errors that no view gets to answer: a page for a person, and the API's own shape for a program."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views import defaults


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    answer = _for_a_program(request, 400, "invalid", _("That request could not be read"))
    return answer or defaults.bad_request(request, exception)


def not_found(request: HttpRequest) -> HttpResponse:
    answer = _for_a_program(request, 404, "not-found", _("There is nothing at this address."))
    return answer or render(request, "404.html", status=404)


def too_large(request: HttpRequest, megabytes: int) -> HttpResponse:
    advice = _("The site takes at most %(limit)s MB at once. Send it in smaller parts.") % {"limit": megabytes}
    answer = _for_a_program(request, 413, "too-large", advice)
    return answer or render(request, "413.html", {"advice": advice}, status=413)


def server_error(request: HttpRequest) -> HttpResponse:
    answer = _for_a_program(request, 500, "server-error", _("Something went wrong on our side"))
    return answer or defaults.server_error(request)


def _for_a_program(request: HttpRequest, status: int, code: str, message: str) -> JsonResponse | None:
    if not request.path_info.startswith("/api/"):
        return None
    return JsonResponse({"code": code, "message": message}, status=status)
