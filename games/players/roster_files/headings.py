"""Which column holds what, by its heading in Spanish or English."""

import re
from collections.abc import Sequence

from games.names import fold, words
from games.players.roster_files.sheets import Row

Columns = dict[str, int]

_HEADINGS = {
    "whole": "nombre completo|nombre apellidos|nombre apellido|apellidos nombre|apellido nombre|nombres apellidos"
    "|full name|fullname|name surname|surname name|real name|nombre real",
    "name": "nombre|nombres|name|names",
    "given": "nombre pila|first name|firstname|first|given name|given names|forename",
    "player": "jugador|jugadora|jugadores|jugadoras|participante|participantes|alumno|alumna|alumnos|socio|socia|socios"
    "|inscritos|player|players|participant|participants|member|members",
    "surname": "apellido|apellidos|primer apellido|apellido 1|1 apellido|apellido primero"
    "|apellido paterno|1 surname|surname|surnames|last name|lastname|last|family name|first surname"
    "|surname 1|last name 1",
    "second_surname": "segundo apellido|apellido 2|2 apellido|apellido segundo|apellido materno"
    "|second surname|2 surname|last name 2|surname 2",
    "alias": "alias|apodo|seudonimo|pseudonimo|nombre publico|nick|nickname|public name",
    "club": "club|clubs|equipo|colegio|nombre club|club name|team|school",
    "email": "email|e mail|mail|correo|correo electronico|direccion correo|direccion correo electronico"
    "|email address|e mail address",
    # A bare "Nº" only counts the rows.
    "number": "n socio|n socia|socio n|id socio|codigo socio|carnet|carne|n carnet|n carne|member n|membership n"
    "|member id|membership id|membership",
    "born": "nacimiento|fecha nacimiento|f nacimiento|fecha nac|f nac|fnac|nac|ano nacimiento|ano nac|nacido|nacida"
    "|nacido en|nacido el|born|birth|date birth|birth date|birthdate|birthday|dob|d o b|year birth|birth year|yob",
    "phone": "telefono|telefonos|tel|telf|tlf|tfno|tlfno|movil|celular|telefono movil|n telefono|telefono contacto"
    "|whatsapp|phone|phone n|telephone|telephone n|mobile|mobile phone|mobile n|cell|cell phone|contact phone"
    "|telefono tutor|telefono padre|telefono madre|telefono padres|parent phone|parents phone|guardian phone",
    "labels": "etiqueta|etiquetas|label|labels|tag|tags",
    "starting_rating": "puntuacion inicial|elo inicial|rating inicial|starting rating|initial rating|start rating",
    "rating": "puntuacion|elo|elo fide|elo feda|rating|rtg|fide rating",
}
_KINDS = {heading: kind for kind, headings in _HEADINGS.items() for heading in headings.split("|")}
_FILLERS = {"y", "de", "del", "la", "a", "as", "s", "and", "of", "the"}
_PERSON = set(_HEADINGS["player"].split("|"))
_ASIDE = re.compile(r"\([^()]*\)")
# Whose name a column holds, when it is not the player's.
_SOMEBODY_ELSE = re.compile(
    r"\b(?:tutor|padre|madre|responsable|representante|familiar|adult|acompanante|contact|emergenc|monitor|entrenador"
    r"|profesor|delegad|parent|guardian|mother|father|coach|teacher|rival|opponent)"
)
# Once folded, "1º", "1.er", "2do" and "2nd" are a figure and a suffix; and "Nº", "N.º" and "Núm." all say number.
_ORDINAL = re.compile(r" ?([12])(?: ?(?:o|er|ero|ro|do|st|nd))?\b")
_NUMBER_SIGN = re.compile(r"\b(?:n o|no|nr|nro|num|numero|number)\b")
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
    # Of "Nombre (en la camiseta)" and "Nombre", the plain one is meant.
    for place, cell in sorted(enumerate(row.cells), key=lambda each: bool(_ASIDE.search(each[1]))):
        if kind := _kind(cell):
            repeated = kind == "surname" and kind in columns and _asides(cell) == _asides(row.cells[columns[kind]])
            columns.setdefault("second_surname" if repeated else kind, place)
    if "rating" in columns:
        columns.setdefault("starting_rating", columns.pop("rating"))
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


def _asides(cell: str) -> list[str]:
    return _ASIDE.findall(cell.lower())


def _kind(cell: str) -> str | None:
    if len(cell) > 60:
        return None
    # An aside may tell which column this is, as in "Apellido (2º)", or nothing, as in "Club (opcional)".
    kind = _kind_of_words(cell) or _kind_of_words(_ASIDE.sub("", cell))
    # A child's mail and calls do go to a parent.
    return None if kind not in ("email", "phone") and _SOMEBODY_ELSE.search(fold(cell)) else kind


def _kind_of_words(text: str) -> str | None:
    plain = _NUMBER_SIGN.sub("n", _ORDINAL.sub(r" \1", " ".join(words(text))))
    parts = [word for word in plain.split() if word not in _FILLERS]
    # "Nombre del jugador" is a heading, and "Jugador 1" somebody's name.
    return _KINDS.get(" ".join(parts)) or _KINDS.get(" ".join(word for word in parts if word not in _PERSON))
