"""The text of a list that does not say how it was saved: the reading that looks most like names."""

import re
from contextlib import suppress

from games.notation.encoding import decode

# Excel's "CSV", "CSV (MS-DOS)" and "CSV (Macintosh)". The first wins a tie.
_OLD_ENCODINGS = ("cp1252", "cp850", "mac_roman")
_SPANISH, _NEIGHBOURS = "áéíóúñü", "àèòçïãõâêôöäë"
_OCCASIONAL = "îûùøåæßšžœý"
_SIGNS = "’‘“”«»–—…•·´ºª°¿¡€\xa0"
_WORD = re.compile(r"[A-Za-z\x80-\U0010ffff]+")
_LETTERS = re.compile(r"[^\W\d_ºª]+")
# O’Brien, d’Ors and L’Hospitalet, but not Díaz or Díez as a Mac saves them; Nº; Marcel·lí.
_USUAL_SIGN = re.compile(r"\b[dlo][’´](?![ae]z\b)|^n?[ºª°]$|\bmª|l·l", re.IGNORECASE)
_DOUBLED_VOWEL = re.compile("aá|áa|ií|íi")


def read_as_text(content: bytes) -> str:
    text = decode(content)
    with suppress(UnicodeError):
        # UTF-8 that a spreadsheet opened as Windows-1252 and saved again.
        return text.encode("cp1252").decode().removeprefix("\ufeff")
    if not _is_in_doubt(content):
        return text
    return max([text, *(content.decode(name, errors="replace") for name in _OLD_ENCODINGS)], key=_likeness_to_names)


def _is_in_doubt(content: bytes) -> bool:
    """Whether it is neither UTF-8 nor UTF-16, and does not claim to be."""
    if content.startswith((b"\xef\xbb\xbf", b"\xff\xfe", b"\xfe\xff")) or b"\0" in content.rstrip(b"\0"):
        return False
    return content.decode(errors="ignore").encode() != content


def _likeness_to_names(text: str) -> int:
    """Each different word votes once, so that a dash on every line does not outvote the names."""
    return sum(_vote(word) for word in set(_WORD.findall(text)) if not word.isascii())


def _vote(word: str) -> int:
    vote = 2 * len(_USUAL_SIGN.findall(word))
    vote -= 2 * sum(not (char.isascii() or char.isalpha() or char in _SIGNS) for char in word)
    for letters in _LETTERS.findall(word):
        if letters.isascii():
            continue
        well_cased = letters.islower() or letters.isupper() or letters.istitle()
        if not well_cased or _DOUBLED_VOWEL.search(letters.lower()):
            vote -= 2
        elif len(letters) > 2:
            vote += min(_worth(char) for char in letters.lower() if not char.isascii())
    return vote


def _worth(letter: str) -> int:
    return 2 if letter in _SPANISH else 1 if letter in _NEIGHBOURS else 0 if letter in _OCCASIONAL else -2
