"""The stored facts of a tournament, from which a format derives everything else. Players are their ids."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from games.sentence import Sentence

MAIN = "main"

Options = Mapping[str, int | bool | None]
# Rounds of [player, player or None] that would complete a Swiss without a rematch; lists, so that it can be JSON.
Plan = list[list[list[int | None]]]


class SlotKey(NamedTuple):
    """Rounds count from 1 in each stage, and the index from 0, top to bottom."""

    stage: str
    round: int
    index: int  # type: ignore[assignment]  # hides tuple.index, which a key has no use for


@dataclass(frozen=True, slots=True)
class Outcome:
    """An official result. With no winner it is a draw, or a double forfeit if both players are in `forfeit`."""

    players: tuple[int, int]
    score: tuple[int, int]
    draws: int
    winner: int | None
    forfeit: frozenset[int] = frozenset()


@dataclass(frozen=True, slots=True)
class Pair:
    """`first` is Red in game 1, and has the bye if there is no `second`. `notes` are keys of PAIRING_NOTES."""

    first: int
    second: int | None
    notes: tuple[str, ...] = ()


@dataclass(frozen=True)
class Draw:
    """A round's pairs, top table first and the bye last, and the plan to hand back with the next `Event`."""

    pairs: tuple[Pair, ...]
    plan: Plan | None


@dataclass(frozen=True)
class DraftWarning:
    code: str
    players: tuple[int, ...]
    sentence: Sentence


@dataclass(frozen=True)
class Event:
    options: Options
    best_of: int
    # Best first, late entries last.
    seeds: tuple[int, ...]
    # May hold results of pairs who no longer stand in the slot; those count for nothing.
    results: Mapping[tuple[SlotKey, frozenset[int]], Outcome] = field(default_factory=dict)
    withdrawn: frozenset[int] = frozenset()
    # Those who withdrew before the groups ended, and so do not qualify.
    withdrawn_early: frozenset[int] = frozenset()
    # Empty for the format's own order.
    tiebreaks: tuple[str, ...] = ()
    # The published rounds of a format that pairs by round.
    rounds: tuple[tuple[Pair, ...], ...] = ()
    # Points by (player, round), for rounds past and to come.
    rounds_off: Mapping[tuple[int, int], float] = field(default_factory=dict)
    keep_apart: frozenset[frozenset[int]] = frozenset()
    # From the last `Draw`. It may be stale, so it is checked before use.
    plan: Plan | None = None

    def result(self, key: SlotKey, first: int, second: int) -> Outcome | None:
        return self.results.get((key, frozenset((first, second))))
