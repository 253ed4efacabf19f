"""Rows of cells, from a workbook or from text."""

import re
from collections import Counter

from games.players.roster_files.sheets import Row, UnreadableRoster
from games.players.roster_files.texts import split_rows
from games.players.roster_files.workbooks import read_workbook, refuse_other_packages
from games.sentence import Sentence

MAX_RESULTS = 25_000
_MAX_UNPACKED_BYTES = 40_000_000
_DECLARED = re.compile(r'"?sep=([^\w\r\n"])"?[;,\t]*(?=[\r\n])', re.IGNORECASE)
_QUOTED = re.compile(r'"[^"\n]*"')
_BINARY = re.compile(r"[\x00-\x08\x0e-\x19]")


def is_workbook(content: bytes) -> bool:
    return content.startswith(b"PK\x03\x04")


def read_sheets(content: bytes, text: str) -> dict[str, list[Row]]:
    refuse_other_packages(content)
    if is_workbook(content):
        return read_workbook(content, most_rows=MAX_RESULTS, most_bytes=_MAX_UNPACKED_BYTES)
    if _BINARY.search(text[:12]):
        return {}
    if stray := _BINARY.search(text):
        sentence = Sentence(
            "Line %(line)s holds a character that is not text, so this file is damaged or is not CSV or xlsx.",
            line=text.count("\n", 0, stray.start()) + 1,
        )
        raise UnreadableRoster(sentence)
    if declared := _DECLARED.match(text):
        return {"": split_rows(text[declared.end() :], declared[1], MAX_RESULTS)}
    return {"": split_rows(text, _separator(text[:20_000]), MAX_RESULTS)}


def cell(row: Row, place: int | None) -> str:
    return row.cells[place] if place is not None and place < len(row.cells) else ""


def _separator(sample: str) -> str:
    """The one that most lines hold the same number of times. A comma may as well be in a name or a figure."""
    lines = _QUOTED.sub("", sample).splitlines()[:60]

    def regularity(separator: str) -> float:
        counts = Counter(count for line in lines if (count := line.count(separator)))
        return max(counts.values(), default=0) * (0.6 if separator == "," else 1)

    return max("\t;|,", key=regularity)
