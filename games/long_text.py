"""Keeping the cost of a stranger's text in step with its length."""

import re
import unicodedata
from collections.abc import Callable
from typing import Literal, TypeVar

Answer = TypeVar("Answer")

SHORT = 200
# What Unicode allows on one letter in "stream-safe" text, which is far more than any language uses.
MOST_ACCENTS = 30


def normalised(form: Literal["NFC", "NFKD"], text: str) -> str:
    """Unicode sorts the accents on a letter, in a time that grows as their square; so a longer run is cut."""
    if len(text) > SHORT and not text.isascii() and (accents := "".join(filter(_is_accent, set(text)))):
        text = re.sub(f"([{accents}]{{{MOST_ACCENTS}}})[{accents}]+", r"\1", text)
    return unicodedata.normalize(form, text)


def cache_if_short(most: int) -> Callable[[Callable[[str], Answer]], Callable[[str], Answer]]:
    """As `lru_cache`, and as quick, but a long text is never kept."""

    def decorate(work_out: Callable[[str], Answer]) -> Callable[[str], Answer]:
        class Answers(dict[str, Answer]):
            def __missing__(self, text: str) -> Answer:
                answer = work_out(text)
                if len(text) <= SHORT:
                    if len(self) >= most:
                        self.clear()
                    self[text] = answer
                return answer

        return Answers().__getitem__

    return decorate


def _is_accent(char: str) -> bool:
    return bool(unicodedata.combining(unicodedata.normalize("NFKD", char)[0]))
