"""What a person says of a submitted game, which comes before its tags."""

from typing import NamedTuple


class Placing(NamedTuple):
    number: int | None = None
    first_is_red: bool | None = None
