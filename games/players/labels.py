"""The words that an organiser files a player under, such as "school" or "women"."""

import re
from collections.abc import Iterable

from games.names import fold, tidy
from games.sentence import Sentence

MOST_LABELS, LONGEST_LABEL = 20, 30
_BETWEEN = re.compile(r"[,;|]")


def read_labels(texts: Iterable[str]) -> list[str]:
    """Split at commas, and each once, whatever its accents and case."""
    labels: dict[str, str] = {}
    for text in texts:
        for label in filter(None, map(tidy, _BETWEEN.split(text))):
            labels.setdefault(fold(label), label)
    return list(labels.values())


def fault_in(labels: list[str]) -> Sentence | None:
    if len(labels) <= MOST_LABELS and all(len(label) <= LONGEST_LABEL for label in labels):
        return None
    return Sentence(
        "A player may have up to %(most)s labels, of up to %(longest)s characters each.",
        most=MOST_LABELS,
        longest=LONGEST_LABEL,
    )
