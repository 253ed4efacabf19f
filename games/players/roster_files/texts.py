"""Rows from pasted text or a CSV file."""

import csv
import io
import re

from games.notation.tokens import count_lines
from games.players.roster_files.encodings import read_as_text
from games.players.roster_files.headings import find_header
from games.players.roster_files.sheets import MAX_ROWS, Row, UnreadableRoster, filled_rows
from games.sentence import Sentence

_SEPARATORS = "\t;,|"
# Never in a text that gets this far, so it splits nothing.
_ONE_COLUMN = "\x01"
_DECLARED = re.compile(r'"?sep=([^\w\r\n"])"?[;,\t]*(?=[\r\n])', re.IGNORECASE)
_BINARY = re.compile(r"[\x00-\x08\x0e-\x19\x1b-\x1f]")
_OTHER_FORMATS = ("%PDF", "{\\rtf", "<", "{", "[")
# Other files that a club has about, each known by how its lines begin.
_NOT_ROSTERS = (
    (re.compile(r"^(?:001 [ \d]{3}\d [ mwf].{40}|012 .*\s+0[2-9]2\b)", re.MULTILINE), "TRF"),
    (re.compile(r'^ *(?:\[\w+ +"|1\. ?[a-hN][a-h]?\d+\s)', re.MULTILINE), "AGN/PGN"),
    (re.compile(r"\ABEGIN:VCARD"), "vCard"),
    (re.compile(r"\ABEGIN:VCALENDAR"), "iCalendar"),
    (re.compile(r"^(?:INSERT INTO|CREATE TABLE) ", re.MULTILINE), "SQL"),
    (re.compile(r"^MIME-Version: ", re.MULTILINE), "MIME"),
)
_SAMPLE = 20_000


def read_text(content: bytes) -> list[Row]:
    text = read_as_text(content).rstrip("\x00\x1a")
    if kind := next((kind for sign, kind in _NOT_ROSTERS if sign.search(text[:_SAMPLE])), None):
        sentence = Sentence(
            "This is a file of another kind (%(kind)s), not a list of names. Use CSV or xlsx, or paste the names.",
            kind=kind,
        )
        raise UnreadableRoster(sentence)
    if _BINARY.search(text[:12]) or text.lstrip().startswith(_OTHER_FORMATS):
        raise UnreadableRoster(Sentence("This is not a list of names. Use a CSV or xlsx file, or paste the names."))
    if stray := _BINARY.search(text):
        sentence = Sentence(
            "Line %(line)s holds a character that is not text, so this file is damaged or is not CSV or xlsx.",
            line=count_lines(text, 0, stray.start()) + 1,
        )
        raise UnreadableRoster(sentence)
    if declared := _DECLARED.match(text):
        return split_rows(text[declared.end() :], declared[1])
    return split_rows(text, _separator(text[:_SAMPLE]))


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


def split_rows(text: str, separator: str, most_rows: int = MAX_ROWS) -> list[Row]:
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
    return filled_rows(rows, most_rows)
