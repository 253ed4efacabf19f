"""A birth is stored as a year, "2015", or as a day, "2015-03-14". People and spreadsheets write it in other ways."""

import re
from collections.abc import Iterable
from datetime import date, timedelta

from games.names import fold
from games.notation.dates import read_date, read_partial_date
from games.rules.errors import excerpt
from games.sentence import Sentence

FIRST_YEAR = 1900
_STORED = re.compile(r"[0-9]{4}(?:-[0-9]{2}-[0-9]{2})?")
_YEAR = re.compile(r"([12])[., ]?([0-9]{3})(?:[.,]00?)?")
_COMPACT = re.compile(r"([0-9]{4})([0-9]{2})([0-9]{2})")
_SHORT_YEAR = re.compile(r"([0-9]{1,2}[-–./ ](?:[0-9]{1,2}|[a-z]{3,10}\.?)[-–./ ])([0-9]{2})(?: [0-9]{1,2}:.*)?")
_DAY_AND_MONTH = re.compile(r"([0-9]{1,2})[-–./ ]([0-9]{1,2})[-–./ ][0-9]{2}")
# What a spreadsheet shows of a date that has lost its format: the days since this one.
_SERIAL, _DAY_ZERO = re.compile(r"[1-5][0-9]{4}"), date(1899, 12, 30)


def as_stored(text: str, today: date, *, day_first: bool = True) -> str:
    """What cannot be read is given back, for `fault_in` to say so."""
    plain = fold(text)
    if year := _YEAR.fullmatch(plain):
        return year[1] + year[2]
    if _SERIAL.fullmatch(plain):
        return (_DAY_ZERO + timedelta(int(plain))).isoformat()
    if compact := _COMPACT.fullmatch(plain):
        plain = "-".join(compact.groups())
    if short := _SHORT_YEAR.fullmatch(plain):
        plain = f"{short[1]}{today.year - (today.year - int(short[2])) % 100}"
    if partial := read_partial_date(plain):
        return f"{partial[0].year:04}"
    day, _ = read_date(plain, day_first)
    return day.isoformat() if day else text


def fault_in(born: str, today: date) -> Sentence | None:
    try:
        earliest = date.fromisoformat(f"{born}-01-01"[:10]) if _STORED.fullmatch(born) else None
    except ValueError:
        earliest = None
    if earliest is None:
        return Sentence("“%(text)s” is not a date of birth. Write it as 2015-03-14, or only 2015.", text=excerpt(born))
    if earliest > today:
        return Sentence("The date of birth %(born)s is in the future.", born=born)
    if earliest.year < FIRST_YEAR:
        return Sentence("The date of birth %(born)s is before 1900.", born=born)
    return None


def day_comes_first(texts: Iterable[str]) -> bool | None:
    """Of a whole column. None if some date could be read either way, and no other settles it."""
    pairs = [(int(found[1]), int(found[2])) for text in texts if (found := _DAY_AND_MONTH.match(text))]
    days_first, days_second = (sum(pair[side] > 12 >= pair[1 - side] for pair in pairs) for side in (0, 1))
    if days_first == days_second and any(one != other and max(one, other) <= 12 for one, other in pairs):
        return None
    return days_first >= days_second
