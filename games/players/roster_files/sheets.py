"""What a text and a workbook have in common: numbered rows of cells."""

from collections.abc import Iterable
from typing import NamedTuple

from games.names import tidy
from games.sentence import Sentence

MAX_ROSTER_BYTES = 1_000_000
MAX_ROWS = 10_000


class UnreadableRoster(ValueError):
    def __init__(self, sentence: Sentence, *, too_large: bool = False) -> None:
        super().__init__(str(sentence))
        self.sentence = sentence
        self.too_large = too_large


class Row(NamedTuple):
    line: int
    cells: list[str]

    @property
    def text(self) -> str:
        return " · ".join(filter(None, self.cells))


def filled_rows(rows: Iterable[tuple[int, Iterable[object]]], most: int = MAX_ROWS) -> list[Row]:
    filled: list[Row] = []
    for line, values in rows:
        cells = ["" if value is None else tidy(str(value)) for value in values]
        if any(cells):
            filled.append(Row(line, cells))
        if len(filled) > most:
            sentence = Sentence("This list has more than %(most)s lines. Split it in parts.", most=most)
            raise UnreadableRoster(sentence, too_large=True)
    return filled
