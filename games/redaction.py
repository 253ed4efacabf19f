"""Taking a person's name out of free text and out of records, which must still replay afterwards."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache

from games.names import PLAIN_LETTERS, words
from games.notation.dates import read_date
from games.notation.tags import TERMINATIONS, read_tag, write_tag
from games.notation.tokens import TOKEN, read_result

Span = tuple[int, int]

_PARTICLES = {"del", "las", "los", "van", "von"}
_UNSEEN = re.compile(r"[\x00\xad\u0300-\u036f\u200b-\u200f\u2060\ufeff]")
_BOARD = re.compile(r"[0-9]x[0-9]{1,2}\b")


def plain(text: str) -> str:
    """As `fold`, but quick enough for every record of a club, and leaving the spaces where they are."""
    if text.isascii() and "\0" not in text:
        return text.lower()
    return _UNSEEN.sub("", unicodedata.normalize("NFKD", text.casefold())).translate(PLAIN_LETTERS)


def mentions(text: str, names: Iterable[str]) -> bool:
    """Whether `remove_name` might find one of these names."""
    letters = plain(text)
    return any(_pattern(name, each_word=False).search(letters) for name in names)


def remove_name(text: str, name: str, *, each_word: bool = False, spare: Sequence[str] = ()) -> str:
    """Put an ellipsis wherever the name stands, however it is accented, capitalised or spaced.

    With `each_word`, a first name or a surname alone goes too. The names of other people in `spare` stay whole.
    """
    return _blank(text, _spans(text, name, each_word, spare), "…")


def remove_name_from_record(record: str, name: str, *, each_word: bool = False, spare: Sequence[str] = ()) -> str:
    """As `remove_name`, but sparing the turns and the tags that the rules read: someone may be called Green, or A1."""
    if not _pattern(name, each_word).search(plain(record.replace("\\n", " "))):
        return record

    def between(start: int, end: int, unread: list[Span]) -> str:
        spans = _spans(record[start:end], name, each_word, spare) if unread else []
        spans = [(a, b) for a, b in spans if any(start + a < last and first < start + b for first, last in unread)]
        # A bare ellipsis after a turn's number would be read as part of the number.
        return _blank(record[start:end], spans, "(…)")

    pieces: list[str] = []
    unread: list[Span] = []
    position = 0
    for token in TOKEN.finditer(record):
        kind = token.lastgroup or "end"
        if kind in ("unreadable", "broken_tag"):
            unread.append(token.span(kind))
        elif kind in ("tag", "comment"):
            scrub = _remove_from_tag if kind == "tag" else remove_name
            pieces.append(between(position, token.start(kind), unread))
            pieces.append(scrub(token[kind], name, each_word=each_word, spare=spare))
            position, unread = token.end(kind), []
    return "".join(pieces) + between(position, len(record), unread)


def _remove_from_tag(tag: str, name: str, *, each_word: bool, spare: Sequence[str]) -> str:
    label, value = read_tag(tag)
    if value is None or _rules_read(label, value):
        return tag
    new_value = remove_name(value, name, each_word=each_word, spare=spare)
    new_label = label if label in ("Red", "Green") else _blank(label, _spans(label, name, False, spare), "X")
    return tag if (new_label, new_value) == (label, value) else write_tag(new_label, new_value)


def _rules_read(label: str, value: str) -> bool:
    return bool(
        (label == "First" and value in ("Red", "Green"))
        or (label == "Termination" and value in TERMINATIONS)
        or (label in ("Variant", "Position") and _BOARD.match(value.lower()))
        or (label == "Result" and read_result(value))
        or (label == "Game" and value.isdigit())
        or (label == "Date" and len(value) < 30 and read_date(value, day_first=True)[0])
    )


def _spans(text: str, name: str, each_word: bool, spare: Sequence[str]) -> list[Span]:
    pattern = _pattern(name, each_word)
    if not pattern.search(plain(text)):
        return []
    pieces = [plain(char) for char in text]
    letters = "".join(pieces)
    origin = [place for place, piece in enumerate(pieces) for _ in piece] + [len(text)]
    kept = [found.span() for other in spare for found in _whole(other).finditer(letters)]
    return [
        (origin[found.start()], origin[found.end()])
        for found in pattern.finditer(letters)
        if not any(start <= found.start() and found.end() <= end for start, end in kept)
    ]


def _blank(text: str, spans: list[Span], mark: str) -> str:
    edges = [0, *(edge for span in spans for edge in span), len(text)]
    return mark.join(text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))


@lru_cache(maxsize=4096)
def _pattern(name: str, each_word: bool) -> re.Pattern[str]:
    """The name, surnames first or last, and without its last surnames; the longest form is tried first."""
    parts = _parts(name)
    telling = [word for word in parts if len(word) > 2 and word.isalpha() and word not in _PARTICLES]
    shorter = [parts[:length] for length in range(len(parts) - 1, 1, -1) if parts[length - 1] in telling]
    forms = [form for each in (parts, *shorter) for form in _rotations(each)]
    return _any_of(forms + [[word] for word in telling if each_word])


@lru_cache(maxsize=4096)
def _whole(name: str) -> re.Pattern[str]:
    return _any_of(_rotations(_parts(name)))


def _parts(name: str) -> list[str]:
    return (re.findall(r"[^\W_]+", plain(name)) if words(name) else plain(name).split())[:12]


def _rotations(parts: list[str]) -> list[list[str]]:
    return [parts[turn:] + parts[:turn] for turn in range(len(parts))]


def _any_of(forms: list[list[str]]) -> re.Pattern[str]:
    choices = "|".join(r"[\W_]{0,8}".join(map(re.escape, form)) + _boundary(form[-1]) for form in forms) or "(?!)"
    return re.compile(rf"(?<![^\W_])(?:{choices})")


def _boundary(word: str) -> str:
    """Muñoz2014 names Muñoz, but Player 12 is not Player 1, nor b3 somebody called B."""
    return r"(?![^\W\d_])" if len(word) > 2 and word.isalpha() else r"(?![^\W_])"
