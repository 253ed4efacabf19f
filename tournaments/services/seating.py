"""Making the stored pairings and matches say what the format resolved."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import datetime
from functools import cache
from itertools import count
from typing import Any, NamedTuple

from django.utils import timezone

from games.models import Match, Notice
from games.services.matches import make_void, revive
from games.services.notices import notify
from tournaments.facts import Facts, MatchRow
from tournaments.formats import Resolution, Slot, SlotKey, Vacancy
from tournaments.models import Fixture, Pairing, Tournament

HOST = "tournament"


class _Seating(NamedTuple):
    first_id: int | None
    second_id: int | None
    bye: bool
    match_id: int | None
    table: int | None


@dataclass
class Seated:
    """What one pass did. A revived match may bring a result with it, which calls for another."""

    opened: list[Match] = field(default_factory=list)
    revived: list[Match] = field(default_factory=list)
    voided: list[Match] = field(default_factory=list)
    next_opening: datetime | None = None


def seat(tournament: Tournament, facts: Facts, resolution: Resolution) -> Seated:
    """Writes only the rows that differ."""
    published = tournament.pairings.published().order_by()
    rows = published.values_list("pk", "stage", "round", "index", *_Seating._fields)
    stored = {SlotKey(*row[1:4]): (row[0], _Seating(*row[4:])) for row in rows}
    made = {_identity(tournament, row.key, row.players): row for row in facts.matches}
    matches = {slot.key: made.get(_identity(tournament, slot.key, slot.players)) for slot in resolution.slots}
    wanted = {slot.key: _seating(slot, matches[slot.key], stored.get(slot.key)) for slot in resolution.slots}
    _number_tables(tournament, resolution, wanted)

    @cache
    def label(stage: str, number: int) -> dict[str, Any]:
        return tournament.rules.round_label(SlotKey(stage, number, 0), resolution.slots).to_json()

    def place(key: SlotKey) -> dict[str, Any]:
        return {"tournament": tournament, "label": label(key.stage, key.round), **key._asdict()}

    seated = Seated()
    opening = _slots_to_open(tournament, resolution, wanted, seated)
    seated.opened = Match.objects.bulk_create(_new_match(tournament, slot) for slot in opening)
    for slot, match in zip(opening, seated.opened, strict=True):
        wanted[slot.key] = wanted[slot.key]._replace(match_id=match.pk)
    Fixture.objects.bulk_create(
        Fixture(match_id=wanted[slot.key].match_id, table=wanted[slot.key].table, **place(slot.key)) for slot in opening
    )
    notify(Notice.Kind.PAIRING, [(match.pk, player) for match in seated.opened for player in match.player_ids])

    _update_pairings(stored, wanted)
    Pairing.objects.bulk_create(
        Pairing(event_round=slot.event_round, **place(slot.key), **wanted[slot.key]._asdict())
        for slot in resolution.slots
        if slot.key not in stored
    )
    _void_and_revive(facts, matches, wanted, seated)
    return seated


def locked_matches(ids: Iterable[int]) -> list[Match]:
    return list(Match.objects.select_for_update(no_key=True).filter(pk__in=list(ids)).order_by("pk"))


def _identity(tournament: Tournament, key: SlotKey, players: Iterable[int]) -> object:
    """The same two in the same round are the same match; in a Swiss, only with the same colours."""
    return key.stage, key.round, tuple(players) if tournament.rules.pairs_by_round else frozenset(players)


def _seating(slot: Slot, match: MatchRow | None, stored: tuple[int, _Seating] | None) -> _Seating:
    first, second = (seat if isinstance(seat, int) else None for seat in slot.seats)
    table = None
    if match:
        # A correction can bring the same two back in each other's seats. Their match keeps its order and colours.
        (first, second), table = match.players, match.table
    if stored and stored[1][:2] == (first, second):
        table = stored[1].table
    return _Seating(first, second, Vacancy.BYE in slot.seats, match.pk if match else None, table)


def _number_tables(tournament: Tournament, resolution: Resolution, wanted: dict[SlotKey, _Seating]) -> None:
    """A round numbers its own tables. A bracket's matches begin at any time, so each takes the first that is free."""
    needing = [slot for slot in resolution.slots if wanted[slot.key].table is None and _has_two(wanted[slot.key])]
    if not needing:
        return

    def hall(slot: Slot) -> int:
        return 0 if tournament.rules.stage_kind(slot.key.stage) == "bracket" else slot.event_round

    taken = defaultdict(set)
    for slot in resolution.slots:
        if wanted[slot.key].table and (hall(slot) or not slot.decided):
            taken[hall(slot)].add(wanted[slot.key].table)

    @cache
    def free_tables(where: int) -> Iterator[int]:
        return (table for table in count(1) if table not in taken[where])

    for slot in needing:
        wanted[slot.key] = wanted[slot.key]._replace(table=next(free_tables(hall(slot))))


def _has_two(seating: _Seating) -> bool:
    return seating.first_id is not None and seating.second_id is not None


def _slots_to_open(
    tournament: Tournament, resolution: Resolution, wanted: dict[SlotKey, _Seating], seated: Seated
) -> list[Slot]:
    ready = [slot for slot in resolution.slots if _has_two(wanted[slot.key]) and wanted[slot.key].match_id is None]
    if not ready:
        return []
    # A round with no time of its own waits for the earlier rounds' times.
    waiting = tournament.rounds.filter(opens_at__gt=timezone.now()).first()
    if waiting is None:
        return ready
    opening = [slot for slot in ready if slot.event_round < waiting.number]
    seated.next_opening = waiting.opens_at if len(opening) < len(ready) else None
    return opening


def _new_match(tournament: Tournament, slot: Slot) -> Match:
    first, second = slot.players
    return Match(
        first_id=first,
        second_id=second,
        host=HOST,
        best_of=tournament.best_of,
        rated=tournament.rated,
        variant=tournament.variant,
        needs_winner=slot.needs_winner,
    )


def _update_pairings(stored: dict[SlotKey, tuple[int, _Seating]], wanted: dict[SlotKey, _Seating]) -> None:
    if gone := [pk for key, (pk, _) in stored.items() if key not in wanted]:
        Pairing.objects.filter(pk__in=gone).delete()
    changed = [(pk, old, wanted[key]) for key, (pk, old) in stored.items() if wanted.get(key, old) != old]
    # A match can move to another slot, and may stand in only one at a time.
    if leaving := [pk for pk, old, _ in changed if old.match_id]:
        Pairing.objects.filter(pk__in=leaving).update(match=None)
    for pk, _, seating in changed:
        Pairing.objects.filter(pk=pk).update(**seating._asdict())


def _void_and_revive(
    facts: Facts, matches: dict[SlotKey, MatchRow | None], wanted: dict[SlotKey, _Seating], seated: Seated
) -> None:
    standing = {row.pk: key for key, row in matches.items() if row}
    void = Match.Status.VOID
    seated.voided = locked_matches(row.pk for row in facts.matches if row.pk not in standing and row.status != void)
    for match in seated.voided:
        make_void(match)
    returning = (row.pk for row in matches.values() if row and (row.status == void or row.key != standing[row.pk]))
    seated.revived = locked_matches(returning)
    for match in seated.revived:
        key = standing[match.pk]
        Fixture.objects.filter(match=match).update(index=key.index, table=wanted[key].table)
        revive(match)
