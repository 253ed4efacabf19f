"""Which column holds what, by its heading in Spanish or English."""

import re
from collections.abc import Sequence

from games.names import words
from games.roster_files.sheets import Row

Columns = dict[str, int]

_HEADINGS = {
    "whole": "nombre completo|nombre apellidos|nombre apellido|apellidos nombre|apellido nombre|nombres apellidos"
    "|full name|fullname|name surname|surname name|real name|nombre real",
    "name": "nombre|nombres|name|names",
    "given": "nombre pila|first name|firstname|first|given name|given names|forename",
    "player": "jugador|jugadora|jugadores|jugadoras|participante|participantes|alumno|alumna|alumnos|socio|socia|socios"
    "|inscritos|player|players|participant|participants|member|members",
    "surname": "apellido|apellidos|primer apellido|apellido 1|apellido1|1 apellido|1er apellido|1o apellido"
    "|apellido paterno|surname|surnames|last name|lastname|last|family name|first surname|surname 1",
    "second_surname": "segundo apellido|apellido 2|apellido2|2 apellido|2o apellido|2do apellido|apellido materno"
    "|second surname|surname 2",
    "alias": "alias|apodo|seudonimo|pseudonimo|nombre publico|nick|nickname|public name",
    "club": "club|clubs|equipo|colegio|nombre club|club name|team|school",
    "email": "email|e mail|mail|correo|correo electronico|direccion correo|direccion correo electronico"
    "|email address|e mail address",
}
_KINDS = {heading: kind for kind, headings in _HEADINGS.items() for heading in headings.split("|")}
_FILLERS = {"y", "de", "del", "la", "a", "as", "s", "and", "of", "the"}
_PERSON = set(_HEADINGS["player"].split("|"))
_ASIDE = re.compile(r"\([^()]*\)")
_NAMING = {"whole", "name", "given", "player", "surname"}
_FIRST_ROWS = 30


def find_header(rows: Sequence[Row]) -> tuple[int, Columns] | None:
    """The header's place among the rows: near the top, and with more known headings than any title above it."""
    headers = [(place, columns) for place, row in enumerate(rows[:_FIRST_ROWS]) if (columns := _read_header(row))]
    # "Socio" in the same column of rows that differ says what each person is, and heads nothing.
    headers = [
        (place, columns)
        for place, columns in headers
        if not any(
            others == columns and rows[other].text.lower() != rows[place].text.lower() for other, others in headers
        )
    ]
    return max(headers, key=lambda header: len(header[1]), default=None)


def _read_header(row: Row) -> Columns:
    """Empty unless some cell heads a column of names."""
    columns: Columns = {}
    for place, cell in enumerate(row.cells):
        if kind := _kind(cell):
            repeated = kind == "surname" and kind in columns
            columns.setdefault("second_surname" if repeated else kind, place)
    return columns if columns.keys() & _NAMING else {}


def is_heading(cell: str) -> bool:
    return _kind(cell) is not None


def name_columns(columns: Columns) -> list[int]:
    """The columns that make up a name, in the order in which it is said."""
    if "whole" in columns:
        return [columns["whole"]]
    surnames = [columns[kind] for kind in ("surname", "second_surname") if kind in columns]
    firsts = ("given", "name", "player") if surnames else ("name", "player", "given")
    return [columns[kind] for kind in firsts if kind in columns][:1] + surnames


def _kind(cell: str) -> str | None:
    if len(cell) > 60:
        return None
    parts = [word for word in words(_ASIDE.sub("", cell)) if word not in _FILLERS]
    # "Nombre del jugador" is a heading, and "Jugador 1" somebody's name.
    return _KINDS.get(" ".join(parts)) or _KINDS.get(" ".join(word for word in parts if word not in _PERSON))
