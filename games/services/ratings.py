"""Keeping ratings equal to what the results give, by rating again from the earliest match that changed."""

from collections.abc import Callable, Collection, Iterable
from datetime import datetime
from typing import NamedTuple

from django.db import transaction
from django.db.models import F, Max, OuterRef, Q, QuerySet, Subquery

from games.models import Match, Player, PlayerRating, RatingChange, RatingLock, StaleRatings
from games.rating import Ledger, Rating
from games.services.nudges import nudge

# A long recomputation is written in pieces, so that results can be entered between them.
BATCH = 1000
_COLUMNS = ("value", "deviation", "volatility", "matches", "played_at")

Place = tuple[datetime, int]


class _Played(NamedTuple):
    played_at: datetime
    match: int
    first: int
    second: int
    first_wins: int
    second_wins: int
    draws: int


class Amendment(NamedTuple):
    """What a change does to the rated matches: those at these `places` give way to `played`."""

    places: set[Place]
    played: list[_Played]


def mark_stale(match: Match) -> None:
    """Call it in the transaction that changes how a match is rated."""
    if match.rated and match.played_at:
        StaleRatings.objects.create(played_at=match.played_at, match_number=match.pk)
        nudge("games.tasks.update_ratings")


def lock_ratings() -> None:
    """For whoever else writes ratings, after every other lock. A batch under way is thrown away."""
    RatingLock.objects.filter(pk=1).update(revision=F("revision") + 1)


def update_ratings() -> None:
    while rate_next_batch():
        pass


def rate_next_batch() -> bool:
    """Returns False once nothing is stale. The arithmetic runs outside the lock."""
    revision = RatingLock.objects.filter(pk=1).values_list("revision", flat=True).first()
    marks = list(_marks()[: 10 * BATCH])
    if not marks:
        return False
    if revision is None:
        RatingLock.objects.get_or_create(pk=1)
        return True
    start = marks[0].played_at, marks[0].match_number
    played = _played(_from(start, "id"), BATCH + 1)
    end = played.pop()[:2] if len(played) > BATCH else None
    changes = _rate(played, start)
    with transaction.atomic():
        if RatingLock.objects.filter(pk=1, revision=revision).update(revision=F("revision") + 1):
            _replace(changes, start, end)
            StaleRatings.objects.filter(pk__in=[mark.pk for mark in marks]).delete()
            if end:
                StaleRatings.objects.create(played_at=end[0], match_number=end[1])
    return True


def watch_matches() -> Callable[[], Amendment]:
    """Call it before a change, and what it returns after. Both are quick, however long the club's history is."""
    last = StaleRatings.objects.aggregate(last=Max("pk"))["last"] or 0

    def amendment() -> Amendment:
        places = set(StaleRatings.objects.filter(pk__gt=last).values_list("played_at", "match_number"))
        return Amendment(places, _played(Q(pk__in=[match for _, match in places])))

    return amendment


def pending_ratings(amendment: Amendment | None = None) -> dict[int, float | None]:
    """What the ratings that are stale will be once the worker has caught up. None is no rating. Writes nothing."""
    places, amended = amendment or (set(), [])
    start = min([*places, *_marks().values_list("played_at", "match_number")[:1]], default=None)
    if start is None:
        return {}
    played = sorted(amended + [row for row in _played(_from(start, "id")) if row[:2] not in places])
    players = set(RatingChange.objects.filter(_from(start, "match_id")).values_list("player_id", flat=True))
    players |= _players_in(played)
    ledger = _ledger(_latest(players, before=start))
    for row in played:
        ledger.play(*row[2:], _day(row.played_at))
    return dict.fromkeys(players) | {player: rating.value for player, (rating, _) in ledger.players.items()}


def _marks() -> QuerySet[StaleRatings]:
    return StaleRatings.objects.order_by("played_at", "match_number")


def _from(place: Place, id_field: str) -> Q:
    when, match = place
    return Q(played_at__gte=when) & (Q(played_at__gt=when) | Q(**{f"{id_field}__gte": match}))


def _before(place: Place) -> Q:
    when, match = place
    return Q(played_at__lte=when) & (Q(played_at__lt=when) | Q(match_id__lt=match))


def _played(which: Q, limit: int | None = None) -> list[_Played]:
    # A forfeit has no games, nor has a match cut short before its first ended.
    has_games = Q(result__first_wins__gt=0) | Q(result__second_wins__gt=0) | Q(result__draws__gt=0)
    rows = (
        Match.objects.filter(which, has_games, status=Match.Status.FINISHED, rated=True)
        .order_by("played_at", "id")
        .values_list("played_at", "id", "first", "second", "result__first_wins", "result__second_wins", "result__draws")
    )
    return [_Played._make(row) for row in rows[:limit]]


def _latest(players: Collection[int], *, before: Place | None = None) -> Iterable[RatingChange]:
    own = RatingChange.objects.filter(_before(before) if before else Q(), player=OuterRef("pk"))
    last = Subquery(own.order_by("-played_at", "-match_id").values("pk")[:1])
    ids = list(players)
    for offset in range(0, len(ids), 5 * BATCH):
        these = Player.objects.filter(pk__in=ids[offset : offset + 5 * BATCH]).order_by()
        yield from RatingChange.objects.filter(pk__in=these.annotate(last=last).values("last"))


def _players_in(played: list[_Played]) -> set[int]:
    return {player for row in played for player in (row.first, row.second)}


def _ledger(latest: Iterable[RatingChange]) -> Ledger:
    return Ledger({change.player_id: (change.rating, _day(change.played_at)) for change in latest})


def _rate(played: list[_Played], start: Place) -> list[RatingChange]:
    earlier = list(_latest(_players_in(played), before=start))
    ledger = _ledger(earlier)
    counts = {change.player_id: change.matches for change in earlier}
    changes = []
    for row in played:
        before, after = ledger.play(*row[2:], _day(row.played_at))
        for player, old, new in zip((row.first, row.second), before, after, strict=True):
            counts[player] = counts.get(player, 0) + 1
            changes.append(_change(row, player, old, new, counts[player]))
    return changes


def _change(row: _Played, player: int, old: Rating, new: Rating, matches: int) -> RatingChange:
    return RatingChange(
        player_id=player,
        match_id=row.match,
        played_at=row.played_at,
        before=old.value,
        value=new.value,
        deviation=new.deviation,
        volatility=new.volatility,
        matches=matches,
    )


def _replace(changes: list[RatingChange], start: Place, end: Place | None) -> None:
    old = RatingChange.objects.filter(_from(start, "match_id"), _before(end) if end else Q())
    players = {*old.values_list("player_id", flat=True), *(change.player_id for change in changes)}
    old.delete()
    RatingChange.objects.bulk_create(changes)
    PlayerRating.objects.filter(player__in=players).delete()
    PlayerRating.objects.bulk_create(
        PlayerRating(player_id=change.player_id, **{name: getattr(change, name) for name in _COLUMNS})
        for change in _latest(players)
    )


def _day(when: datetime) -> float:
    return when.timestamp() / 86_400
