"""Comparing and ordering people's names."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

_INVISIBLE = {"Cc", "Cf", "Cs"}


def tidy(text: str) -> str:
    """One line, single spaces, composed accents, nothing invisible."""
    spaced = " ".join(unicodedata.normalize("NFC", text).split())
    if spaced.isprintable():
        return spaced
    return " ".join("".join(char for char in spaced if unicodedata.category(char) not in _INVISIBLE).split())


def fold(text: str) -> str:
    """Without accents or case, and with ñ as n: the form in which names are searched and compared."""
    letters = unicodedata.normalize("NFKD", tidy(text).casefold())
    return letters if letters.isascii() else "".join(char for char in letters if not unicodedata.combining(char))


def sort_key(name: str) -> bytes:
    """Spanish alphabetical order, as bytes so that no database's collation has a say."""
    return fold(tidy(name).casefold().replace("ñ", "n~")).encode()


def words(name: str) -> list[str]:
    return re.findall(r"[^\W_]+", fold(name))


def same_name(one: str, other: str) -> bool:
    """Ignoring accents, case and punctuation, surnames first or last, so that "Núñez, Lucía" is Lucia Nunez."""
    return name_key(one) == name_key(other)


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    return words_key(words(name)) or fold(name)


def words_key(parts: Sequence[str]) -> str:
    """The same wherever the name starts, but not in any order: José María Gil is not María José Gil."""
    return min((" ".join((*parts[start:], *parts[:start])) for start in range(len(parts[:12]))), default="")
