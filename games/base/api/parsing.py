"""Reading request bodies."""

import io
from collections.abc import Mapping
from datetime import UTC, datetime
from typing import IO, Any

from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.exceptions import ParseError
from rest_framework.parsers import JSONParser

from games.base.clock import on_club_clock
from games.base.ids import LARGEST_ID
from games.base.refusals import BadInput, TooLarge

MAX_JSON_BYTES = 1_000_000


class BoundedJSONParser(JSONParser):
    def parse(
        self, stream: IO[Any], media_type: str | None = None, parser_context: Mapping[str, Any] | None = None
    ) -> dict[str, Any]:
        body = stream.read(MAX_JSON_BYTES + 1)
        if len(body) > MAX_JSON_BYTES:
            raise TooLarge("too-large", _("The request is too large."))
        try:
            return super().parse(io.BytesIO(body), media_type, parser_context)
        except RecursionError as error:
            raise ParseError from error


class ClubTimeField(serializers.DateTimeField):
    """A time with no offset is on the club's clock."""

    def to_internal_value(self, value: datetime | str) -> datetime:
        # In UTC, since Python compares the two 02:30s of an autumn night by the wall clock.
        return super().to_internal_value(value).astimezone(UTC)

    def enforce_timezone(self, value: datetime) -> datetime:
        zone = self.default_timezone()
        assert zone
        try:
            return on_club_clock(value, zone).astimezone(zone)
        except BadInput as refusal:
            raise serializers.ValidationError(refusal.message) from refusal


class IdField(serializers.IntegerField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(min_value=1, max_value=LARGEST_ID, **kwargs)
