"""Rating matches again, a batch at a time, and writing only what differs from the stored changes."""

from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import UTC
from typing import Any

from django.db import connection
from django.db.models import Q

from games.base import bulk
from games.models import PlayerRating, RatingChange
from games.models.ratings import STILL_STANDS, band_of
from games.ratings.glicko import Rating
from games.ratings.ledger import Ledger
from games.ratings.queries import (
    Place,
    Played,
    before_place,
    day_of,
    from_place,
    in_lots,
    last_changes,
    players_in,
    starting_ratings,
)

KEY = ("match", "player")
FIGURES = ("before", "value", "deviation", "volatility", "matches")
LISTING = ("band", "provisional")
COPIED = ("player", "value", "deviation", "volatility", "matches", "played_at")

Rows = list[tuple[Any, ...]]


@dataclass
class Differences:
    """The indexed columns seldom change and cost most to write, so they are kept apart from the figures."""

    # By match and player.
    gone: Collection[tuple[int, int]] = ()
    added: Rows = field(default_factory=list)
    figures: Rows = field(default_factory=list)
    listings: Rows = field(default_factory=list)
    endings: Rows = field(default_factory=list)
    # Those whose rating of today may have changed.
    players: set[int] = field(default_factory=set)

    def write(self) -> None:
        # A match that was moved to an earlier day still has its old changes, further on.
        matches = {match for match, _ in self.gone} | {row[0] for row in self.added}
        RatingChange.objects.filter(match__in=matches).delete()
        bulk.insert_rows(RatingChange, (*KEY, *FIGURES, *LISTING, "played_at", "since", "until"), self.added)
        bulk.update_rows(RatingChange, FIGURES, KEY, self.figures)
        bulk.update_rows(RatingChange, LISTING, KEY, self.listings)
        bulk.update_rows(RatingChange, ["until"], KEY, self.endings)
        for players in in_lots(self.players):
            latest = last_changes(players, Q())
            if matches:
                latest.exclude(until=STILL_STANDS).update(until=STILL_STANDS)
            PlayerRating.objects.filter(player__in=players).delete()
            bulk.insert_selected(PlayerRating, COPIED, latest)


class Rerating:
    """Goes through the matches in order, remembering each player from one batch to the next."""

    def __init__(self) -> None:
        self.ledger = Ledger()
        # Of each player's last change so far: its match, how many that makes, and its stored `until`.
        self._last: dict[int, tuple[int, int, float]] = {}

    def recall(self, players: set[int], before: Place) -> None:
        for lot in in_lots(players - self._last.keys()):
            rows = last_changes(lot, before_place(before)).values_list(*COPIED, "match", "until")
            for player, value, deviation, volatility, matches, played_at, match, until in bulk.plain_rows(rows):
                day = day_of(played_at.replace(tzinfo=UTC))
                self.ledger.players[player] = Rating(value, deviation, volatility), day
                self._last[player] = match, matches, until
            self.ledger.starts |= starting_ratings(lot)

    def rate(self, played: list[Played], start: Place, end: Place | None) -> Differences:
        """`played` is every rated match from `start` up to, but without, `end`."""
        players, stored, found = players_in(played), _stored(start, end), Differences()
        self.recall(players, start)
        for played_at, match, first, second, first_wins, second_wins, draws in played:
            day = day_of(played_at)
            before, after = self.ledger.play(first, second, first_wins, second_wins, draws, day)
            old = stored.get((match, first)), stored.get((match, second))
            if kept := bool(old[0] and old[1] and old[0][2] == day):
                del stored[match, first], stored[match, second]
            for player, was, rating, row in (first, before[0], after[0], old[0]), (second, before[1], after[1], old[1]):
                previous, count, until = self._last.get(player, (0, 0, day))
                if until != day:
                    found.endings.append((day, previous, player))
                figures = was.value, rating.value, rating.deviation, rating.volatility, count + 1
                listing = band_of(rating.value), rating.provisional
                if kept and row:
                    found.figures.append((*figures, match, player))
                    if listing != row[4:]:
                        found.listings.append((*listing, match, player))
                    self._last[player] = match, count + 1, row[3]
                else:
                    when = connection.ops.adapt_datetimefield_value(played_at)
                    found.added.append((match, player, *figures, *listing, when, day, STILL_STANDS))
                    found.players.add(player)
                    self._last[player] = match, count + 1, STILL_STANDS
        found.gone = stored.keys()
        found.players.update(player for _, player in found.gone)
        found.players.update(player for player in players if self._last[player][2] == STILL_STANDS)
        for player in found.players:
            # Writing may find that this is their last change after all, so it will have to be read again.
            if player in self._last and self._last[player][2] != STILL_STANDS:
                del self._last[player]
        return found


def _stored(start: Place, end: Place | None) -> dict[tuple[int, int], tuple[Any, ...]]:
    changes = RatingChange.objects.filter(from_place(start), before_place(end) if end else Q())
    return {(row[0], row[1]): row for row in bulk.plain_rows(changes.values_list(*KEY, "since", "until", *LISTING))}
