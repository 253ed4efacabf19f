"""Whether the rounds still to come can be paired without anybody meeting twice.

The bye is a dummy player, None, so a second bye is one more kind of meeting twice.
"""

from collections.abc import Iterable, Iterator, Sequence
from random import Random

Guest = int | None
Field = frozenset[Guest]
Meeting = frozenset[Guest]
Round = frozenset[Meeting]

# A search starts afresh this many times, and each time may try this many pairs beyond the number that it needs.
ATTEMPTS = 4
SPARE_STEPS = 1500


def with_dummy(players: Sequence[int]) -> Field:
    return frozenset([*players, None] if len(players) % 2 else players)


def cannot_dead_end(fields: Sequence[Field], barred: Iterable[Meeting]) -> bool:
    """Whether any choice of pairs leaves a way on: it does while all are free to meet half the field (Dirac)."""
    closed = _closed(barred)
    return all(
        len(field) - 1 - len(field.intersection(closed.get(guest, ()))) - earlier >= len(field) // 2
        for field, earlier in {field: number for number, field in enumerate(fields)}.items()
        for guest in field
    )


def complete(fields: Sequence[Field], barred: frozenset[Meeting], known: Sequence[Round] = ()) -> list[Round] | None:
    """A round for each field with no barred or repeated meeting: out of the `known` ones, or by a bounded search."""
    reused = _reuse(fields, barred, known)
    return _Search(fields, barred).run() if reused is None else reused


def _reuse(fields: Sequence[Field], barred: frozenset[Meeting], known: Sequence[Round]) -> list[Round] | None:
    covers = [(pairs, frozenset[Guest]().union(*pairs)) for pairs in known]
    taken = set(barred)
    schedule = []
    for field in fields:
        fitting = (p for p, guests in covers if guests == field and 2 * len(p) == len(field) and taken.isdisjoint(p))
        if (pairs := next(fitting, None)) is None:
            return None
        schedule.append(pairs)
        taken |= pairs
    return schedule


def _closed(barred: Iterable[Meeting]) -> dict[Guest, list[Guest]]:
    closed: dict[Guest, list[Guest]] = {}
    for a, b in barred:
        closed.setdefault(a, []).append(b)
        closed.setdefault(b, []).append(a)
    return closed


class _Search:
    """Backtracking, round by round, always pairing the player with the fewest choices. Sets of players are bitmasks."""

    def __init__(self, fields: Sequence[Field], barred: Iterable[Meeting]) -> None:
        self.guests = sorted(frozenset[Guest]().union(*fields), key=lambda guest: (guest is None, guest))
        bits = {guest: 1 << place for place, guest in enumerate(self.guests)}
        closed = _closed(barred)
        self.fields = [sum(bits[guest] for guest in field) for field in fields]
        self.free = [
            sum(bits.values()) - bits[guest] - sum(bits.get(other, 0) for other in closed.get(guest, ()))
            for guest in self.guests
        ]
        # Seeded, so that the same event always gets the same pairings.
        self.random = Random(0)
        self.steps = 0

    def run(self) -> list[Round] | None:
        for place, free in enumerate(self.free):
            if free.bit_count() < sum(field >> place & 1 for field in self.fields):
                return None
        for _ in range(ATTEMPTS):
            self.steps = SPARE_STEPS + sum(field.bit_count() for field in self.fields) // 2
            schedule = self._rounds_from(0)
            if schedule is not None or self.steps > 0:
                return schedule
        return None

    def _rounds_from(self, number: int) -> list[Round] | None:
        if number == len(self.fields):
            return []
        for pairs in self._pairings(self.fields[number]):
            if (later := self._rounds_from(number + 1)) is not None:
                return [frozenset(frozenset((self.guests[a], self.guests[b])) for a, b in pairs), *later]
        return None

    def _pairings(self, waiting: int) -> Iterator[list[tuple[int, int]]]:
        """Each way to pair those waiting. Its pairs are out of `free` until the next is asked for."""
        if not waiting:
            yield []
            return
        a = min(_places(waiting), key=lambda place: (self.free[place] & waiting).bit_count())
        choices = _places(self.free[a] & waiting)
        self.random.shuffle(choices)
        for b in choices:
            if self.steps <= 0:
                return
            self.steps -= 1
            self._toggle(a, b)
            for rest in self._pairings(waiting ^ 1 << a ^ 1 << b):
                yield [(a, b), *rest]
            self._toggle(a, b)

    def _toggle(self, a: int, b: int) -> None:
        self.free[a] ^= 1 << b
        self.free[b] ^= 1 << a


def _places(mask: int) -> list[int]:
    return [place for place in range(mask.bit_length()) if mask >> place & 1]
