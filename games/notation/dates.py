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
_PART = r"[0-9?]{1,2}"
_PARTIAL = (
    re.compile(rf"(?P<year>[0-9]{{4}})(?:[-–./ ](?P<month>{_PART})(?:[-–./ ](?P<day>{_PART}))?)?"),
    re.compile(rf"(?:(?P<day>{_PART})[-–./ ])?(?P<month>{_PART})[-–./ ](?P<year>[0-9]{{4}})"),
)
_YEAR_ALONE = re.compile(r"[^0-9]++([0-9]{4})")


def read_partial_date(text: str) -> tuple[date, str] | None:
    """A date that gives only its year or month: that period's first day, and the tag, as `2019.05.??`."""
    if found := _PARTIAL[0].fullmatch(text) or _PARTIAL[1].fullmatch(text):
        written = found["month"] or "?"
        if written.isdigit() and (found["day"] or "?").isdigit():
            return None
        year, month = int(found["year"]), int(written) if written.isdigit() else None
    elif (found := _YEAR_ALONE.fullmatch(text)) and (month := _named_month(text)):
        year = int(found[1])
    else:
        return None
    if month and (first := _date(year, month, 1)):
        return first, f"{year:04}.{month:02}.??"
    return (first, f"{year:04}.??.??") if (first := _date(year, 1, 1)) else None


def read_date(text: str, day_first: bool) -> tuple[date | None, Sentence | None]:
    """The date if there is one, and a warning if it was doubtful or could not be read."""
    if partial := read_partial_date(text):
        return partial[0], None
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
    match, month = _DAY_AND_YEAR.fullmatch(text), _named_month(text)
    return _date(int(match[2]), month, int(match[1])) if match and month else None


def _named_month(text: str) -> int | None:
    months = {_MONTHS[word] for word in re.findall("[a-z]+", fold(text)) if word in _MONTHS}
    return months.pop() if len(months) == 1 else None


def _date(year: int, month: int, day: int) -> date | None:
    try:
        return date(year, month, day)
    except ValueError:
        return None
