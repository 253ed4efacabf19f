"""Comparing and ordering people's names."""

import re
import unicodedata

_INVISIBLE = {"Cc", "Cf", "Cs"}


def tidy(text: str) -> str:
    """One line, single spaces, composed accents, nothing invisible."""
    spaced = " ".join(unicodedata.normalize("NFC", text).split())
    return " ".join("".join(char for char in spaced if unicodedata.category(char) not in _INVISIBLE).split())


def fold(text: str) -> str:
    """Without accents or case, and with ñ as n: the form in which names are searched and compared."""
    letters = unicodedata.normalize("NFKD", tidy(text).casefold())
    return "".join(char for char in letters if not unicodedata.combining(char))


def sort_key(name: str) -> bytes:
    """Spanish alphabetical order, as bytes so that no database's collation has a say."""
    return fold(tidy(name).casefold().replace("ñ", "n~")).encode()


def words(name: str) -> list[str]:
    return re.findall(r"[^\W_]+", fold(name))


def same_name(one: str, other: str) -> bool:
    """Ignoring accents, case, punctuation and order, so that "Núñez, Lucía" is Lucia Nunez."""
    return fold(one) == fold(other) or sorted(words(one)) == sorted(words(other)) != []
