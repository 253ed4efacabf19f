"""What the OpenAPI schema says of every route."""

from typing import Any

from drf_spectacular.authentication import SessionScheme
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.utils import OpenApiParameter, OpenApiResponse
from rest_framework import serializers


class ErrorSerializer(serializers.Serializer[Any]):
    code = serializers.CharField()
    message = serializers.CharField()


class Schema(AutoSchema):
    def get_override_parameters(self) -> list[Any]:
        if self.method != "POST":
            return []
        description = "Any text of your own. Sending the same request with it again creates nothing more."
        return [OpenApiParameter("Idempotency-Key", str, OpenApiParameter.HEADER, description=description)]

    def _get_response_bodies(self, direction: Any = "response") -> Any:
        error = OpenApiResponse(ErrorSerializer, "Refused: `code` says why to a program, and `message` to a person.")
        refusal = self._get_response_for_code(error, "4XX", direction=direction)  # type: ignore[no-untyped-call]
        return {**super()._get_response_bodies(direction), "4XX": refusal}


class BearerScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = "games.club.api.BearerAuthentication"
    name = "token"

    def get_security_definition(self, auto_schema: AutoSchema) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}


class CookieScheme(SessionScheme):  # type: ignore[no-untyped-call]
    target_class = "games.club.api.CookieAuthentication"
