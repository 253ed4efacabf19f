"""Finding who a written name may mean, among many people, without comparing it with each."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from itertools import combinations
from typing import Generic, TypeVar

from games.names import name_key, spoken_words, words

Who = TypeVar("Who", bound=Hashable)

_MOST_WORDS = 6
_MOST_SIMILAR = 5
# Pairing programs cut a name at this length or a little more, in the middle of a word.
_CUT_AT = 29


class NameIndex(Generic[Who]):
    def __init__(self) -> None:
        self._order: dict[Who, int] = {}
        self._by_key: defaultdict[str, set[Who]] = defaultdict(set)
        self._by_word: defaultdict[str, set[Who]] = defaultdict(set)
        self._by_slip: defaultdict[str, set[Who]] = defaultdict(set)

    def add(self, who: Who, name: str) -> None:
        """Somebody may be added under several names."""
        self._order.setdefault(who, len(self._order))
        self._by_key[name_key(name)].add(who)
        parts = spoken_words(name)
        for word in parts:
            self._by_word[word].add(who)
            self._by_word[word[0]].add(who)
        for slip in _slips(parts):
            self._by_slip[slip].add(who)

    def same(self, name: str) -> list[Who]:
        return sorted(self._by_key.get(name_key(name), ()), key=self._order.__getitem__)

    def similar(self, name: str) -> list[Who]:
        """A few whose name is one letter away, in another order, longer or shorter, or these initials in full."""
        parts = spoken_words(name)[:_MOST_WORDS]
        found: set[Who] = set()
        for slip in _slips(parts):
            found.update(self._by_slip.get(slip, ()))
        if any(len(word) > 1 for word in parts):
            found.update(set.intersection(*sorted((self._by_word.get(word, set()) for word in parts), key=len)))
        if len(name) >= _CUT_AT and len(whole := words(name)[:-1]) > 2:
            found.update(set.intersection(*(self._by_word.get(word, set()) for word in whole)))
        for length in range(2, len(parts)):
            for fewer in combinations(parts, length):
                found.update(self._by_key.get(" ".join(fewer), ()))
        found.difference_update(self.same(name))
        return sorted(found, key=self._order.__getitem__)[:_MOST_SIMILAR]


def _slips(parts: list[str]) -> Iterator[str]:
    """The name with each letter left out in turn: two names a slip apart have one of these in common."""
    letters = "".join(parts)
    if 5 <= len(letters) <= 60:
        yield letters
        yield from (letters[:place] + letters[place + 1 :] for place, char in enumerate(letters) if char.isalpha())
