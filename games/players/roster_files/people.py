"""From rows to people. Every row that holds anything becomes a person, or is skipped with a reason."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from games.base.spreadsheets import as_written
from games.names import fold
from games.players.roster_files.headings import Columns, find_header, is_heading, name_columns
from games.players.roster_files.sheets import MAX_ROSTER_BYTES, Row, UnreadableRoster
from games.players.roster_files.texts import read_text
from games.players.roster_files.workbooks import read_workbook, refuse_other_packages
from games.sentence import Sentence

MAX_PEOPLE = 5_000
MAX_NAME_LENGTH = 100
MAX_NUMBER_LENGTH = 20
# The columns of an exported roster, in order.
EXPORTED = ("name", "alias", "club", "email", "number", "born", "phone", "labels", "starting_rating")
_DETAILS = EXPORTED[1:]
_BULLET = re.compile(r"^(?:[0-9]{1,4} ?(?:\.-|[.)-]) ?|[-–*•·] |•)(?=[^\W\d])")
_PLACEHOLDER = re.compile(r"[-–—?.]+|n/a|#n/[ad]|null|#\W?\w+[!?]", re.IGNORECASE)
_TITLE = re.compile(r"\b(?:lista|listado|inscritos|inscripciones|torneo|list|roster|tournament|(?:19|20)\d\d)\b|:$|^#")
_OF_RESULTS = re.compile(
    r"ronda|round|jornada|resultado|result|marcador|score|ganador|winner|perdedor|loser"
    r"|blancas|negras|white|black|rojas|verdes|red|green|local|visitante|(?:jugador|player) ?[12ab]"
)
_TOTAL = re.compile(r"(?:sub)?total(?:es)?\b|#")
_DECIMALS = re.compile(r"(?<=\d)[.,]00?$")
_GARBLED = re.compile(r"\ufffd|\w[?¤¢£¡‚‡†ƒ„]\w")


class Person(NamedTuple):
    line: int
    name: str
    alias: str = ""
    club: str = ""
    email: str = ""
    number: str = ""
    born: str = ""
    phone: str = ""
    labels: str = ""
    starting_rating: str = ""


class Skipped(NamedTuple):
    line: int
    text: str
    reason: Sentence


def by_reason(skipped: list[Skipped]) -> list[tuple[Sentence, list[Skipped]]]:
    groups: dict[Sentence, list[Skipped]] = {}
    for row in skipped:
        groups.setdefault(row.reason, []).append(row)
    return list(groups.items())


@dataclass
class Roster:
    people: list[Person] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    notes: list[Sentence] = field(default_factory=list)


def read_roster(content: bytes) -> Roster:
    """Raises `UnreadableRoster` for what is no list of names."""
    roster = Roster()
    rows = _rows(content, roster)
    if header := find_header(rows):
        place, columns = header
        above = Sentence("Above the header, so taken as a title.")
        roster.skipped += [Skipped(row.line, row.text, above) for row in rows[:place]]
        columns = _with_member_numbers(columns, rows[place], rows[place + 1 :])
        _note_unread_columns(rows[place], columns, roster)
        rows = rows[place + 1 :]
    else:
        rows = _below_title(rows, roster)
        columns = _guess_columns(rows, roster)
    for row in rows:
        person = _person(row, columns)
        if reason := _why_not(person, row, columns):
            roster.skipped.append(Skipped(row.line, row.text, reason))
        else:
            roster.people.append(person)
    if len(roster.people) > MAX_PEOPLE:
        sentence = Sentence("This list has more than %(most)s players. Split it in parts.", most=MAX_PEOPLE)
        raise UnreadableRoster(sentence, too_large=True)
    return roster


def _rows(content: bytes, roster: Roster) -> list[Row]:
    if len(content) > MAX_ROSTER_BYTES:
        sentence = Sentence("A list of players may take up to %(most)s kB.", most=MAX_ROSTER_BYTES // 1000)
        raise UnreadableRoster(sentence, too_large=True)
    refuse_other_packages(content)
    if not content.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return read_text(content)
    sheets = read_workbook(content)
    title = max(sheets, key=lambda name: len((find_header(sheets[name]) or (0, {}))[1]), default="")
    if others := ", ".join(name for name in sheets if name != title):
        roster.notes.append(Sentence("Only the sheet “%(read)s” was read, not: %(others)s.", read=title, others=others))
    return sheets.get(title, [])


def _with_member_numbers(columns: Columns, header: Row, rows: list[Row]) -> Columns:
    """Beside a column of names, one headed "Socio" that holds figures is the member's number."""
    place = columns.get("player")
    if place is None or place in name_columns(columns) or not fold(header.cells[place]).startswith(("soci", "member")):
        return columns
    cells = [row.cells[place] for row in rows if place < len(row.cells) and row.cells[place]]
    # A column of ones and noughts says who is a member.
    are_numbers = sum(map(str.isdecimal, set(cells))) * 2 > len(cells) and not set(cells) <= {"0", "1"}
    return {"number": place, **columns} if are_numbers else columns


def _note_unread_columns(header: Row, columns: Columns, roster: Roster) -> None:
    read = {*name_columns(columns), *(columns.get(kind) for kind in _DETAILS)}
    if unread := ", ".join(cell for place, cell in enumerate(header.cells) if cell and place not in read):
        roster.notes.append(Sentence("These columns are not imported: %(columns)s.", columns=unread[:300]))


def _below_title(rows: list[Row], roster: Roster) -> list[Row]:
    for place, row in enumerate(rows):
        if sum(map(bool, row.cells)) > 1 or not _TITLE.search(fold(row.text)):
            return rows[place:]
        roster.skipped.append(Skipped(row.line, row.text, Sentence("Taken as a title.")))
    return []


def _guess_columns(rows: list[Row], roster: Roster) -> Columns:
    """With no header: the first column of words is the name, and the next the club."""
    if rows and sum(bool(_OF_RESULTS.fullmatch(fold(cell))) for cell in rows[0].cells) > 1:
        raise UnreadableRoster(Sentence("This is a list of results, not of names. Use “Import past results or games”."))
    if rows and sum(map(bool, rows[0].cells)) > 1 and any(cell.lower() in _DETAILS[:4] for cell in rows[0].cells):
        sentence = Sentence("Line %(line)s looks like a header, but no column is headed Name.", line=rows[0].line)
        raise UnreadableRoster(sentence)
    filled: dict[int, list[str]] = {}
    for row in rows:
        for place, cell in enumerate(row.cells):
            if cell:
                filled.setdefault(place, []).append(cell)
    emails, texts = [], []
    for place, cells in sorted(filled.items()):
        if sum("@" in cell for cell in cells) * 2 > len(cells):
            emails.append(place)
        elif sum(map(_has_letters, cells)) * 2 >= len(cells):
            texts.append(place)
    if len(texts) > 1:
        roster.notes.append(
            Sentence(
                "There is no header, so the first column of words was taken as the name and the second as the club. "
                "To choose, add a first line with headings such as Name, Surname, Alias, Club and E-mail."
            )
        )
    return dict(zip(("name", "club"), texts, strict=False)) | dict(zip(("email",), emails, strict=False))


def _person(row: Row, columns: Columns) -> Person:
    def cell(place: int | None) -> str:
        text = as_written(row.cells[place]) if place is not None and place < len(row.cells) else ""
        return "" if _PLACEHOLDER.fullmatch(text) and not exported else text

    if exported := _is_an_export(columns):
        return Person(row.line, *(cell(columns[kind]) for kind in EXPORTED))
    name = " ".join(filter(None, map(cell, name_columns(columns))))
    person = Person(row.line, _BULLET.sub("", name), *(cell(columns.get(kind)) for kind in _DETAILS))
    # "Pendiente" or 0 stands for no number, and would make one member of all who have it.
    return person._replace(number=_DECIMALS.sub("", person.number) if re.search("[1-9]", fold(person.number)) else "")


def _is_an_export(columns: Columns) -> bool:
    """Then every cell is what the roster holds, however odd, and nothing is tidied away."""
    return columns == {kind: place for place, kind in enumerate(EXPORTED)}


def _why_not(person: Person, row: Row, columns: Columns) -> Sentence | None:
    if not (person.name if _is_an_export(columns) else _has_letters(person.name)):
        return Sentence("There is no name on this line.")
    if max(len(person.name), len(person.alias), len(person.club)) > MAX_NAME_LENGTH:
        return Sentence("A name, alias or club may have up to %(most)s characters.", most=MAX_NAME_LENGTH)
    if len(person.number) > MAX_NUMBER_LENGTH:
        return Sentence("A member’s number may have up to %(most)s characters.", most=MAX_NUMBER_LENGTH)
    if _is_an_export(columns) and sum(map(is_heading, row.cells)) < len(EXPORTED):
        return None
    if all(is_heading(cell) for place, cell in enumerate(row.cells) if cell and place in name_columns(columns)):
        return Sentence("Taken as another header.")
    if _TOTAL.match(fold(person.name)):
        return Sentence("Taken as a total or a remark.")
    if _GARBLED.search(person.name):
        return Sentence("Some letters of this name were lost when the file was saved. Save it as xlsx or CSV UTF-8.")
    if person.name.count(",") > 1:
        return Sentence("This looks like several names. Put each player on a line of their own.")
    if "@" in person.name and "." in person.name.rpartition("@")[2]:
        return Sentence("There is an e-mail address in the name. Put a semicolon between the two.")
    return None


def _has_letters(text: str) -> bool:
    return any(map(str.isalpha, text))
