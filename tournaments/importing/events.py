"""How a file's matches group into tournaments and rounds. Players are whatever stands for them."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, field
from datetime import date
from itertools import groupby

from games.names import fold
from games.records.archives import Group
from games.score import Score
from tournaments.importing.round_names import left_in, number_of

# One name may serve for an event each year.
LONGEST_PAUSE_DAYS = 200


@dataclass(eq=False, slots=True)
class Item:
    """A match to store or, with no `second`, a round without one. It is `known` if the club has it already."""

    first: Hashable
    second: Hashable | None
    score: Score | None
    day: date
    event: str = ""
    written_round: str = ""
    points: float | None = None
    rated: bool = True
    best_of: int = 0
    digest: str | None = None
    written_score: str = ""
    games: Group | None = None
    known: bool = False
    # The tournament that has it, if it is known.
    home: int | None = None
    round: int = 0

    @property
    def players(self) -> list[Hashable]:
        return [self.first] if self.second is None else [self.first, self.second]


@dataclass(eq=False)
class PastEvent:
    """`knockout` says by round how many were left in it. `home` is the imported tournament that it adds to."""

    name: str
    items: list[Item]
    numbered: bool = False
    knockout: dict[int, int] = field(default_factory=dict)
    venue: str = ""
    table: dict[Hashable, tuple[int | None, float | None]] = field(default_factory=dict)
    home: int | None = None

    @property
    def players(self) -> list[Hashable]:
        return list(dict.fromkeys([*self.table, *(player for item in self.items for player in item.players)]))

    @property
    def matches(self) -> list[Item]:
        return [item for item in self.items if item.second is not None]

    @property
    def new_matches(self) -> list[Item]:
        return [item for item in self.matches if not item.known]

    @property
    def days(self) -> tuple[date, date]:
        return min(item.day for item in self.items), max(item.day for item in self.items)

    @property
    def is_league(self) -> bool:
        size = len(self.players)
        return 2 * len({frozenset(item.players) for item in self.matches}) == size * (size - 1)


def group_events(items: Iterable[Item], *, whole: bool) -> list[PastEvent]:
    """Unless the file is known to hold `whole` events, one name may be several."""
    by_name: defaultdict[str, list[Item]] = defaultdict(list)
    for item in items:
        by_name[fold(item.event)].append(item)
    editions = (edition for own in by_name.values() for edition in ([own] if whole else _editions(own)))
    events = [PastEvent(by_name[fold(own[0].event)][0].event, own) for own in editions]
    for event in events:
        _number_rounds(event)
        event.items.sort(key=lambda item: (item.round, item.second is None))
        event.knockout = event.knockout or _plain_knockout(event)
    return sorted((event for event in events if event.matches), key=lambda event: event.days)


def _editions(items: list[Item]) -> Iterator[list[Item]]:
    """An event is held again after a long pause, or when most players play one of its rounds anew."""
    edition: list[Item] = []
    seen: set[Hashable] = set()
    for day, grouped in groupby(sorted(items, key=lambda item: item.day), key=lambda item: item.day):
        own = list(grouped)
        seats = {(each, fold(item.written_round)) for item in own if _is_telling(item) for each in item.players}
        if edition and ((day - edition[-1].day).days > LONGEST_PAUSE_DAYS or 2 * len(seats & seen) > len(seats)):
            yield edition
            edition, seen = [], set()
        edition += own
        seen |= seats
    yield edition


def _is_telling(item: Item) -> bool:
    """A round's name may be a group's, in which everybody plays again and again."""
    return bool(left_in(item.written_round) or number_of(item.written_round))


def _number_rounds(event: PastEvent) -> None:
    """Numbered rounds keep their numbers. The others follow in order of play, and a knockout's come last."""
    stages = {item: left for item in event.items if (left := left_in(item.written_round))}
    loose = []
    for item in event.items:
        if item not in stages:
            item.round = number_of(item.written_round)
            loose += [] if item.round else [item]
    loose = _fill_gaps(event, loose)
    after = max(item.round for item in event.items)
    event.numbered = bool(after) and not loose
    latest: dict[Hashable, int] = {}
    for item in loose:
        item.round = 1 + max(after, *(latest.get(player, 0) for player in item.players))
        latest |= dict.fromkeys(item.players, item.round)
    after = max(item.round for item in event.items)
    rounds = {left: number for number, left in enumerate(sorted(set(stages.values()), reverse=True), after + 1)}
    for item, left in stages.items():
        item.round = rounds[left]
    event.knockout = {number: left for left, number in rounds.items()}


def _fill_gaps(event: PastEvent, loose: list[Item]) -> list[Item]:
    """A match whose round was left blank joins one of its day in which both players are free. Returns the others."""
    rounds: defaultdict[date, set[int]] = defaultdict(set)
    seats: set[tuple[int, Hashable]] = set()
    for item in event.items if loose else ():
        if item.round:
            rounds[item.day].add(item.round)
            seats.update((item.round, player) for player in item.players)
    for item in loose:
        if not any(map(str.isalpha, item.written_round)):
            free = (each for each in rounds[item.day] if not any((each, player) in seats for player in item.players))
            item.round = min(free, default=0)
            seats.update((item.round, player) for player in item.players)
    return [item for item in loose if not item.round]


def _plain_knockout(event: PastEvent) -> dict[int, int]:
    """Numbered rounds are a knockout's if everybody but one lost once, and then played no more."""
    out: set[Hashable] = set()
    for item in event.matches:
        if not item.score or item.score.winner is None or out.intersection(item.players):
            return {}
        out.add(item.players[1 - item.score.winner])
    sizes = Counter(item.round for item in event.matches)
    left = {number: 2**depth for depth, number in enumerate(sorted(sizes, reverse=True)[:12], 1)}
    fits = len(left) == len(sizes) > 1 and all(2 * sizes[number] <= left[number] for number in sizes)
    return left if fits and len(out) == len(event.players) - 1 else {}
