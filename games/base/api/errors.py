"""Every error as {"code", "message", ...}."""

from collections.abc import Iterator
from typing import Any

from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, HttpResponse, HttpResponsePermanentRedirect, JsonResponse
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from rest_framework.exceptions import ValidationError
from rest_framework.response import Response
from rest_framework.views import exception_handler

from games.base.refusals import Refusal, TooLarge

_CODES = {401: "not-authenticated", 403: "forbidden", 404: "not-found", 429: "too-often"}


def handle(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, RequestDataTooBig):
        error = TooLarge("too-large", _("The request is too large."))
    if isinstance(error, Refusal):
        field = {"field": error.field} if error.field else {}
        return Response({"code": error.code, "message": error.message, **field, **error.report()}, error.status)
    response = exception_handler(error, context)
    if response is None:
        return None
    if isinstance(error, ValidationError):
        fields = dict(_faults(error.detail))
        message = " ".join(f"{name}: {fault}" if name else fault for name, fault in fields.items())
        response.data = {"code": "invalid", "message": message, "fields": fields}
    else:
        detail = response.data["detail"]
        message = _("There is nothing at this address.") if response.status_code == 404 else str(detail)
        response.data = {"code": _CODES.get(response.status_code) or detail.code.replace("_", "-"), "message": message}
    return response


@csrf_exempt
def not_found(request: HttpRequest) -> HttpResponse:
    if not request.path.endswith("/"):
        # Not Django's own 301, after which clients turn a POST into a GET that seems to succeed.
        return HttpResponsePermanentRedirect(request.get_full_path(force_append_slash=True), preserve_request=True)
    return JsonResponse({"code": "not-found", "message": _("There is nothing at this address.")}, status=404)


def _faults(detail: Any, path: str = "") -> Iterator[tuple[str, str]]:
    if isinstance(detail, dict):
        for name, inner in detail.items():
            yield from _faults(inner, path if name == "non_field_errors" else f"{path}.{name}".lstrip("."))
    elif isinstance(detail, list):
        yield from _faults(detail[0], path)
    else:
        yield path, str(detail)
