"""Rows from an xlsx workbook."""

import warnings
import zipfile
from collections.abc import Sequence
from datetime import datetime, time
from io import BytesIO

from games.players.roster_files.sheets import MAX_ROWS, Row, UnreadableRoster, filled_rows
from games.sentence import Sentence

MAX_UNPACKED_BYTES = 5_000_000
_MAX_SHEETS = 50
_MAX_COLUMNS = 100
_LAST_ROW = 1_048_576


def refuse_other_packages(content: bytes) -> None:
    """Those that a club has about, and that are easily taken for a workbook."""
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise UnreadableRoster(
            Sentence("This is an old Office file, or one with a password. Save it as xlsx or CSV, without a password.")
        )
    if content.startswith((b"\x1f\x8b", b"SQLite format 3")):
        raise UnreadableRoster(
            Sentence("This looks like a backup or a compressed file. A backup is restored, not imported.")
        )


def read_workbook(
    content: bytes, most_rows: int = MAX_ROWS, most_bytes: int = MAX_UNPACKED_BYTES
) -> dict[str, list[Row]]:
    """The visible sheets that hold anything, by name."""
    try:
        _check_package(content, most_bytes)
        with warnings.catch_warnings(action="ignore"):
            return _sheets(content, most_rows)
    except UnreadableRoster:
        raise
    except Exception as error:
        # A damaged workbook can make zipfile, zlib, the XML parser or openpyxl raise nearly anything.
        raise UnreadableRoster(Sentence("This xlsx file is damaged. Open it and save it again.")) from error


def _check_package(content: bytes, most_bytes: int) -> None:
    with zipfile.ZipFile(BytesIO(content)) as package:
        if sum(part.file_size for part in package.infolist()) > most_bytes:
            raise _too_large()
        if not any(name.startswith("xl/") for name in package.namelist()):
            raise UnreadableRoster(Sentence("This file is not an xlsx workbook. Save the list as xlsx or CSV."))
        for part in package.infolist():
            with package.open(part) as opened:
                # Reading no more than the stated size bounds a part that lies about it; entities could swell it too.
                if b"<!ENTITY" in opened.read(part.file_size + 1).replace(b"\0", b""):
                    raise _too_large()


def _sheets(content: bytes, most_rows: int) -> dict[str, list[Row]]:
    from openpyxl import load_workbook  # Slow to import, and seldom needed.

    book = load_workbook(BytesIO(content), read_only=True, data_only=True, keep_links=False)
    if len(book.worksheets) > _MAX_SHEETS:
        raise _too_large()
    sheets, rows_left = {}, 2 * _LAST_ROW
    for sheet in book.worksheets:
        if sheet.sheet_state != "visible":
            continue
        # Some programs state a wrong size for the sheet.
        sheet.reset_dimensions()
        filled = []
        for line, values in enumerate(sheet.iter_rows(max_col=_MAX_COLUMNS, values_only=True), 1):
            if (rows_left := rows_left - 1) < 0:
                raise _too_large()
            if values.count(None) < len(values):
                filled.append((line, _as_shown(values)))
            if len(filled) > 2 * most_rows:
                raise _too_large()
        if rows := filled_rows(filled, most_rows):
            sheets[sheet.title] = rows
    return sheets


def _as_shown(values: Sequence[object]) -> list[object]:
    """Without the empty cells that end a row, or the midnight that comes with a date."""
    cells = [each.date() if isinstance(each, datetime) and each.time() == time() else each for each in values]
    while cells[-1] is None:
        cells.pop()
    return cells


def _too_large() -> UnreadableRoster:
    sentence = Sentence("This workbook holds far more than a list of players. Copy the list to a new one.")
    return UnreadableRoster(sentence, too_large=True)
