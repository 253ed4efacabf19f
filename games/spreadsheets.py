"""CSV that a Spanish spreadsheet opens as it is meant, and in which nobody's text becomes a formula."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from datetime import date

Cell = str | int | float | date | None

# Also after a comma or a semicolon, where a spreadsheet set to another language would start a cell.
_FORMULA = re.compile(r'(^|[,;])(?=[\s"]*[=+\-@＝＋－＠])')
_LIKE_A_NUMBER = re.compile(r"[\d\s.,:/%eE–-]*\d[\d\s.,:/%eE–-]*")


def write_csv(rows: Iterable[Sequence[Cell]]) -> bytes:
    """With a byte order mark, semicolons and decimal commas."""
    text = io.StringIO()
    csv.writer(text, delimiter=";").writerows([_cell(value) for value in row] for row in rows)
    return text.getvalue().encode("utf-8-sig", errors="replace")


def _cell(value: Cell) -> str:
    if value is None:
        return ""
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, str):
        text = " ".join(value.split())
        return f"'{text}" if _LIKE_A_NUMBER.fullmatch(text) else _FORMULA.sub(r"\1'", text)
    return f"{round(value, 2) + 0:.2f}".rstrip("0").rstrip(".").replace(".", ",")
