"""Days, as people and spreadsheets write them."""

import re
from collections.abc import Iterable
from datetime import date, timedelta

from games.names import fold
from games.notation.dates import read_date, read_partial_date

_NUMERIC = re.compile(r"([0-9]{1,2})[-–./ ]{1,3}([0-9]{1,2})[-–./ ]{1,3}([0-9]{4}|[0-9]{2})\b")
_SERIAL = re.compile(r"([2-6][0-9]{4})(?:[.,][0-9]+)?")
_SHORT_YEAR = re.compile(r"([0-9]{1,2}[-/ ][a-z]{3,10}\.?[-/ ])([0-9]{2})")
# "Mar" is Tuesday only if a whole date follows it.
_WEEKDAY = re.compile(
    r"^(?:lun|martes|mar(?=\W+[0-9]+\W+\w+\W+[0-9])|mie|jue|vie|sab|dom|mon|tue|wed|thu|fri|sat|sun)[a-z]*\W+"
)
_TIME = re.compile(r"[ t,]+[0-9]{1,2}(?::[0-9]{2}.*| ?h\.?$)")
# Of a weekend, as in "14-15/03/2019" or "14 y 15 de marzo".
_SECOND_DAY = re.compile(r"(?:(?<=^[0-9])|(?<=^[0-9]{2}))(?:-| y | al | and )[0-9]{1,2}(?=/[0-9]+/| (?:de )?[a-z]{3})")
_IN_A_TITLE = re.compile(r"[0-9]{1,4}[-/.][0-9]{1,2}[-/.][0-9]{2,4}|[0-9]{1,2} (?:de )?[^\W\d]+ (?:del? )?[0-9]{4}")
_SERIAL_ZERO = date(1899, 12, 30)
# A year of two figures from here up is of the last century.
_PIVOT = 70


def _plain(text: str) -> str:
    plain = _TIME.sub("", _WEEKDAY.sub("", fold(text[:60]).lstrip("'")))
    return _SECOND_DAY.sub("", re.sub(r"(?<=[0-9]) ?([-/.]) ?(?=[0-9])", r"\1", plain))


def find_day(text: str) -> str:
    """The first date in a title, as it is written."""
    found = _IN_A_TITLE.search(text[:300])
    return found[0] if found else ""


def read_day(text: str, day_first: bool) -> date | None:
    plain = _plain(text)
    if serial := _SERIAL.fullmatch(plain):
        return _SERIAL_ZERO + timedelta(int(serial[1]))
    if short := _SHORT_YEAR.fullmatch(plain):
        plain = f"{short[1]}20{short[2]}"
    day = read_date(plain, day_first)[0]
    if day and day.year >= 2000 + _PIVOT and str(day.year) not in text:
        return day.replace(year=day.year - 100)
    return day


def is_partial(text: str) -> bool:
    return read_partial_date(fold(text[:60])) is not None


def order_of(texts: Iterable[str], usual: bool) -> tuple[bool, bool]:
    """Whether a column has the day first, and whether that is in doubt. One 25/03/2019 settles it for all."""
    pairs = {(int(found[1]), int(found[2])) for text in texts if (found := _NUMERIC.match(_plain(text)))}
    day_first, month_first = any(first > 12 for first, _ in pairs), any(second > 12 for _, second in pairs)
    if day_first != month_first:
        return day_first, False
    return usual, any(first != second for first, second in pairs)
