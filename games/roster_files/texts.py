"""Rows from pasted text or a CSV file."""

import csv
import io
import re
from contextlib import suppress

from games.notation.encoding import decode
from games.notation.tokens import count_lines
from games.roster_files.headings import find_header
from games.roster_files.sheets import Row, UnreadableRoster, filled_rows
from games.sentence import Sentence

_SEPARATORS = "\t;,|"
# Never in a text that gets this far, so it splits nothing.
_ONE_COLUMN = "\x01"
_DECLARED = re.compile(r'"?sep=([^\w\r\n"])"?[;,\t]*(?=[\r\n])', re.IGNORECASE)
_BINARY = re.compile(r"[\x00-\x08\x0e-\x19\x1b-\x1f]")
_OTHER_FORMATS = ("%PDF", "{\\rtf", "<", "{", "[")
# Excel's "CSV (MS-DOS)" and "CSV (Macintosh)", each known by its accented letters standing inside a word.
_OLD_ENCODINGS = {
    "cp850": re.compile(rb"[A-Za-z][\x82\xa1-\xa4](?![A-Z])|[A-Z][a-z]?\xa0[a-z]"),
    "mac_roman": re.compile(rb"[A-Za-z][\x87\x8e\x96\x97](?![A-Z])"),
}
_SAMPLE = 20_000


def read_text(content: bytes) -> list[Row]:
    text = _decoded(content).rstrip("\x00\x1a")
    if _BINARY.search(text[:12]) or text.lstrip().startswith(_OTHER_FORMATS):
        raise UnreadableRoster(Sentence("This is not a list of names. Use a CSV or xlsx file, or paste the names."))
    if stray := _BINARY.search(text):
        sentence = Sentence(
            "Line %(line)s holds a character that is not text, so this file is damaged or is not CSV or xlsx.",
            line=count_lines(text, 0, stray.start()) + 1,
        )
        raise UnreadableRoster(sentence)
    if declared := _DECLARED.match(text):
        return _split(text[declared.end() :], declared[1])
    return _split(text, _separator(text[:_SAMPLE]))


def _decoded(content: bytes) -> str:
    text = decode(content)
    with suppress(UnicodeError):
        # UTF-8 that a spreadsheet opened as Windows-1252 and saved again.
        return text.encode("cp1252").decode().removeprefix("\ufeff")
    if text == content.decode("cp1252", errors="replace") and not re.search("[áéíóúñ]", text):
        for encoding, sign in _OLD_ENCODINGS.items():
            if sign.search(content):
                return content.decode(encoding)
    return text


def _separator(sample: str) -> str:
    """The one that splits the header best; with no header, the one that the lines have."""
    lines = list(filter(str.strip, sample.splitlines()))[:50]
    fits = {}
    for separator in _SEPARATORS:
        rows = filled_rows(enumerate(line.replace('"', "").split(separator) for line in lines))
        if header := find_header(rows):
            fits[separator] = len(header[1]), len(rows[header[0]].cells)
    if fits and max(fits.values()) > (1, 1):
        return max(fits, key=fits.__getitem__)
    for separator in "\t;|":
        if separator in sample:
            return separator
    # A person puts a space after the comma of "Pérez, José"; a program puts none between columns.
    return "," if sum(bool(re.search(r",(?! )", line)) for line in lines) * 2 >= len(lines) else _ONE_COLUMN


def _split(text: str, separator: str) -> list[Row]:
    lines = io.StringIO(text, newline=None).readlines()
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    rows: list[tuple[int, list[str]]] = []
    done = 0
    try:
        for cells in reader:
            if reader.line_num > done + 1:
                # A cell of several lines is fine if properly quoted. A stray quote would swallow the players below.
                list(csv.reader(lines[done : reader.line_num], delimiter=separator, skipinitialspace=True, strict=True))
            rows.append((done + 1, cells))
            done = reader.line_num
    except csv.Error:
        sentence = Sentence(
            "Line %(line)s opens a quotation mark and does not close it, or is too long.", line=done + 1
        )
        raise UnreadableRoster(sentence) from None
    return filled_rows(rows)
