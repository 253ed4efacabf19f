"""CSV and xlsx that the club's spreadsheets open as it is meant, and in which nobody's text becomes a formula."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from datetime import date

Cell = str | int | float | date | None

# Also after a comma or a semicolon, where a spreadsheet set to another language would start a cell.
_FORMULA = re.compile(r'(^|[,;])(?=[\s"]*[=+\-@＝＋－＠])')
_KEPT_AS_TEXT = re.compile(r"""(^|[,;])'(?=[\s"]*[=+\-@＝＋－＠])""")
_LIKE_A_NUMBER = re.compile(r"[\d\s.,:/%eE–-]*\d[\d\s.,:/%eE–-]*")


def write_csv(rows: Iterable[Sequence[Cell]], *, decimal_mark: str) -> bytes:
    """With a byte order mark. Where the comma marks decimals, spreadsheets expect semicolons between cells."""
    text = io.StringIO()
    writer = csv.writer(text, delimiter=";" if decimal_mark == "," else ",")
    writer.writerows([_cell(value, decimal_mark) for value in row] for row in rows)
    return text.getvalue().encode("utf-8-sig", errors="replace")


def write_xlsx(rows: Iterable[Sequence[Cell]], *, title: str) -> bytes:
    """The first row is the header."""
    from openpyxl import Workbook  # Slow to import, and seldom needed.
    from openpyxl.utils import get_column_letter

    book, widths = Workbook(), dict[int, int]()
    sheet = book.worksheets[0]
    sheet.title, sheet.freeze_panes = title, "A2"
    for line, row in enumerate(rows, start=1):
        for column, value in enumerate(row, start=1):
            cell = sheet.cell(line, column, None if value == "" else value)
            if isinstance(value, str):
                cell.data_type, cell.number_format = "s", "@"
            widths[column] = max(widths.get(column, 0), len(str(value)))
    for column, width in widths.items():
        sheet.column_dimensions[get_column_letter(column)].width = min(width + 3, 40)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def as_written(cell: str) -> str:
    """Without the apostrophes with which `write_csv` keeps a text from being a number or a formula."""
    if cell.startswith("'") and _LIKE_A_NUMBER.fullmatch(cell[1:]):
        return cell[1:]
    return _KEPT_AS_TEXT.sub(r"\1", cell)


def _cell(value: Cell, decimal_mark: str) -> str:
    if value is None:
        return ""
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, str):
        text = " ".join(value.split())
        return f"'{text}" if _LIKE_A_NUMBER.fullmatch(text) else _FORMULA.sub(r"\1'", text)
    return f"{round(value, 2) + 0:.2f}".rstrip("0").rstrip(".").replace(".", decimal_mark)
