"""The Date tag."""

import re
from datetime import date

from games.names import fold
from games.rules.errors import excerpt
from games.sentence import Sentence

_ENGLISH = "january february march april may june july august september october november december"
_SPANISH = "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre"
_MONTHS = {
    name[:length]: number
    for names in (_ENGLISH, _SPANISH)
    for number, name in enumerate(names.split(), 1)
    for length in (3, 4, None)
}
_TIME = r"(?:[ T,]+[0-9]{1,2}:[0-9]{2}.*)?"
_YEAR_FIRST = re.compile(rf"([0-9]{{4}})[-–./ ]([0-9]{{1,2}})[-–./ ]([0-9]{{1,2}}){_TIME}")
_COMPACT = re.compile(r"(20[0-9]{2})([0-9]{2})([0-9]{2})")
_YEAR_LAST = re.compile(rf"([0-9]{{1,2}})[-–./ ]([0-9]{{1,2}})[-–./ ]([0-9]{{4}}|[0-9]{{2}}){_TIME}")
_DAY_AND_YEAR = re.compile(r"[^0-9]*+([0-9]{1,2})[^0-9]++([0-9]{4})")


def read_date(text: str, day_first: bool) -> tuple[date | None, Sentence | None]:
    """The date if there is one, and a warning if it was doubtful or could not be read."""
    if not text or "?" in text:
        return None, None
    if match := _YEAR_FIRST.fullmatch(text) or _COMPACT.fullmatch(text):
        found = _date(int(match[1]), int(match[2]), int(match[3]))
    elif match := _YEAR_LAST.fullmatch(text):
        first, second, year = map(int, match.groups())
        short_year = len(match[3]) == 2
        year += 2000 * short_year
        day, month = (first, second) if day_first else (second, first)
        usual, other = _date(year, month, day), _date(year, day, month)
        found = usual or other
        if found and (short_year or (other and other != found)):
            return found, Sentence(
                "The date %(text)s can be read in more than one way; it was taken as day %(day)s of month %(month)s, "
                "%(year)s.",
                text=excerpt(text),
                day=found.day,
                month=found.month,
                year=found.year,
            )
    else:
        found = _with_month_name(text)
    if found:
        return found, None
    return None, Sentence("“%(text)s” cannot be read as a date. Write it as 2026.03.14.", text=excerpt(text))


def write_date(day: date) -> str:
    return day.isoformat().replace("-", ".")


def _with_month_name(text: str) -> date | None:
    months = {_MONTHS[word] for word in re.findall("[a-z]+", fold(text)) if word in _MONTHS}
    match = _DAY_AND_YEAR.fullmatch(text)
    return _date(int(match[2]), months.pop(), int(match[1])) if match and len(months) == 1 else None


def _date(year: int, month: int, day: int) -> date | None:
    try:
        return date(year, month, day)
    except ValueError:
        return None
