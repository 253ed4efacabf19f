"""Who is on, who is next and who is waiting, for the pages of an event whose matches queue."""

from datetime import datetime
from typing import NamedTuple

from games.models import Player
from tournaments.models import Pairing, Tournament
from tournaments.play import floor

NEXT_SHOWN = 8


class Room(NamedTuple):
    playing: list[Pairing]
    next: list[Pairing]
    # How many more are in the queue.
    later: int
    waiting: list[tuple[Player, datetime]]
    friends: list[tuple[Player, Player]]
    closing: bool


def room_of(tournament: Tournament) -> Room | None:
    if not (tournament.status == Tournament.Status.RUNNING and tournament.queues):
        return None
    phase = tournament.phase
    matches = floor.unplayed(phase)
    seated = sorted((each for each in matches if each.is_seated), key=lambda each: each.table or 0)
    queue = floor.in_turn(phase, matches)
    shown = [each.pairing for each in (*seated, *queue[:NEXT_SHOWN])]
    pairings = phase.pairings.select_related("first", "second", "match").in_bulk(shown)
    closing = floor.is_closing(phase)
    entries = floor.here(phase) if phase.pairs_at_once and not closing else []
    players = {entry.player_id: entry.player for entry in entries}
    waiting = floor.waiting(phase, entries, matches) if entries else {}
    return Room(
        playing=[pairings[pk] for pk in shown[: len(seated)] if pk in pairings],
        next=[pairings[pk] for pk in shown[len(seated) :] if pk in pairings],
        later=len(queue[NEXT_SHOWN:]),
        waiting=[(players[pk], since) for pk, since in waiting.items()],
        friends=[(one.player, other.player) for one, other in floor.friends(entries)],
        closing=closing,
    )
