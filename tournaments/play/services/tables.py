"""Giving out tables, where there may be fewer than matches."""

from itertools import count

from django.db.models import F
from django.utils import timezone

from games.models import Match
from tournaments.models import Fixture, Pairing, Phase, Tournament
from tournaments.play import floor

MOST_TABLES = 9999


def give_tables(phase: Phase) -> None:
    """Free the tables of matches that are over, and give each to the next in the queue whose two players are free."""
    tournament, now = phase.tournament, timezone.now()
    matches = floor.unplayed(phase)
    seated = [each for each in matches if each.is_seated]
    holding = phase.fixtures.filter(seated_at__isnull=False, freed_at=None)
    holding.exclude(pk__in=[each.match for each in seated]).update(freed_at=now)
    if len(seated) == len(matches):
        return
    taken = {each.table for each in seated}
    busy = {player for each in seated for player in (each.first, each.second)}
    room = (tournament.tables or len(matches)) - len(seated)
    own = range(tournament.first_table, tournament.first_table + (tournament.tables or MOST_TABLES))
    chosen, left = list[floor.Unplayed](), list[floor.Unplayed]()
    for each in floor.in_turn(phase, matches):
        if len(chosen) < room and busy.isdisjoint((each.first, each.second)):
            chosen.append(each)
            busy |= {each.first, each.second}
        elif each.table is not None:
            left.append(each)
    # A match that already had a number, as when the boards are first counted in mid-round, keeps it if it can.
    for each in sorted(chosen, key=lambda each: each.table is None):
        kept = each.table in own and each.table not in taken
        table = each.table if kept else next(number for number in count(own.start) if number not in taken)
        taken.add(table)
        Pairing.objects.filter(pk=each.pairing).update(table=table)
        Fixture.objects.filter(pk=each.match).update(table=table, seated_at=now, freed_at=None, moved_up_at=None)
    if left:
        Pairing.objects.filter(pk__in=[each.pairing for each in left]).update(table=None)
        Fixture.objects.filter(pk__in=[each.match for each in left]).update(table=None)


def boards_changed(tournament: Tournament, first_table_was: int) -> None:
    """Follow the organiser's new `tables` and `first_table`. A match in play is never taken off its table."""
    for rows in (tournament.pairings, tournament.fixtures):
        if shift := tournament.first_table - first_table_was:
            rows.filter(table__gte=first_table_was).update(table=F("table") + shift)
    if tournament.queues:
        tournament.pairings.filter(match=None).update(table=None)
    else:
        tournament.fixtures.filter(match__status__in=Match.OPEN).update(seated_at=None, freed_at=None)
