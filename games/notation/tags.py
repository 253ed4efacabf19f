"""Tag names and values, as people type them and as they are written."""

import re

from games.long_text import cache_if_short, normalised
from games.names import fold
from games.notation.tokens import TOKEN, read_result
from games.rules import BadVariant, Variant

# In the order in which they are written, each with its Spanish names. `Partida` is both game and match, so is neither.
KNOWN_TAGS = {
    "Event": ("evento", "torneo"),
    "Site": ("lugar", "sitio", "sede"),
    "Date": ("fecha",),
    "Round": ("ronda",),
    "Red": ("rojo", "rojas", "rojos", "roja"),
    "Green": ("verde", "verdes"),
    "Result": ("resultado",),
    "Game": ("juego",),
    "Variant": ("variante",),
    "First": ("primero", "empieza"),
    "Termination": ("terminacion", "finalizacion"),
    "Position": ("posicion",),
}
TERMINATIONS = {
    "connection": ("conexion",),
    "blockade": ("bloqueo",),
    "resignation": ("abandono", "rendicion"),
    "time": ("tiempo",),
    "adjudication": ("adjudicacion",),
    "agreement": ("acuerdo",),
}
# The tags that decide how a record replays. A blank one, as on an unfilled form, is no tag.
_RULING_TAGS = frozenset(("Result", "Variant", "First", "Termination", "Position"))

_ESCAPES = {"\\": "\\\\", '"': '\\"', "\n": "\\n", "\r": "\\r"}
_ESCAPE_TABLE = str.maketrans(_ESCAPES)
_UNESCAPES = {escaped: char for char, escaped in _ESCAPES.items()}
_ODD_SPACES = re.compile(r"[\x00-\x09\x0b\x0c\x0e-\x1f\x7f-\xa0\u2000-\u200a\u2028\u2029\u202f]")
_UNSEEN = re.compile(r"[\xad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff\ud800-\udfff]")


def _by_spelling(words: dict[str, tuple[str, ...]]) -> dict[str, str]:
    return {spelling: word for word, others in words.items() for spelling in (word.lower(), *others)}


_NAMES = _by_spelling(KNOWN_TAGS)
_WORDS = {"First": _by_spelling({side: KNOWN_TAGS[side] for side in ("Red", "Green")})}
_WORDS["Termination"] = _by_spelling(TERMINATIONS)


def canonical_name(name: str) -> str:
    name = name.strip()
    return _NAMES.get(fold(name), name)


@cache_if_short(1024)
def read_tag(text: str) -> tuple[str, str | None]:
    """A tag token's canonical name and value. Only a value in straight quotes has escapes."""
    name, exact, loose = next(TOKEN.finditer(text)).group("name", "exact", "loose")
    name, value = canonical_name(name), clean(loose if exact is None else _unescape(exact))
    if name not in _RULING_TAGS:
        return name, value
    return name, None if value in ("", "?", "-") else _canonical_value(name, value)


def _canonical_value(name: str, value: str) -> str:
    """A ruling tag's value in its one spelling, or as typed if it has none."""
    if name == "Result":
        return read_result(value) or value
    if name == "Variant":
        try:
            return str(Variant.parse(value))
        except BadVariant:
            return value
    return _WORDS.get(name, {}).get(fold(value), value)


def clean(text: str) -> str:
    """Text as it looks: ordinary spaces, composed accents and no control characters but line breaks."""
    if not (text.isascii() and text.isprintable()):
        text = normalised("NFC", _ODD_SPACES.sub(" ", _UNSEEN.sub("", text)))
    return text.strip(" ")


def _unescape(value: str) -> str:
    return re.sub(r"\\.", lambda pair: _UNESCAPES.get(pair[0], pair[0]), value)


def write_tag(name: str, value: str) -> str:
    return f'[{name} "{clean(value).translate(_ESCAPE_TABLE)}"]'
