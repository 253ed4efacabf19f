"""Pages of a long list. Django's paginator counts the whole list first, which a big club would feel."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from django.db.models import QuerySet
from django.http import HttpRequest

T = TypeVar("T")


@dataclass(frozen=True)
class Page(Generic[T]):
    rows: list[T]
    number: int
    skipped: int
    next: int | None

    @property
    def previous(self) -> int:
        return self.number - 1


def page_of(rows: Sequence[T] | QuerySet[Any, T], number: int | None, size: int) -> Page[T]:
    number = number or 1
    skipped = (number - 1) * size
    found = list(rows[skipped : skipped + size + 1])
    return Page(found[:size], number, skipped, number + 1 if len(found) > size else None)


def asked_number(request: HttpRequest, name: str) -> int | None:
    """A positive number from the address. Anything else is ignored."""
    text = request.GET.get(name, "")
    return int(text) if re.fullmatch(r"[1-9][0-9]{0,8}", text) else None
