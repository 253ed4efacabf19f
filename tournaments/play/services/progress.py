"""Bringing a locked tournament into line with its results."""

from collections.abc import Container
from dataclasses import replace
from datetime import datetime

from django.utils import timezone

from games.base.actors import SYSTEM
from games.base.nudges import nudge
from games.club.services.history import audit
from games.matches.services.states import append_result, make_void
from games.models import Match, Player, Result
from games.score import Score
from games.sentence import Sentence
from tournaments.formats import Event, Resolution, Tables
from tournaments.formats.standings import sole_leader
from tournaments.models import Phase, PhaseEntry, Tournament
from tournaments.play import places
from tournaments.play.facts import Facts, load_facts
from tournaments.play.floor import load_floor
from tournaments.play.services.draws import follow, store_round
from tournaments.play.services.seating import Seated, locked_matches, seat
from tournaments.play.services.tables import give_tables

ATTEND = "attend-tournament"

Status = Tournament.Status


def advance(tournament: Tournament, *, reopen: Container[int] = ()) -> list[Match]:
    """Seat players, open matches, enter the forfeits of those who withdrew, close phases and begin the next.

    A closed phase is left as it is, unless its number is in `reopen` or its players change. Returns the played matches
    that this made void. Doing it twice changes nothing.
    """
    if not tournament.started_at:
        if tournament.status == Status.CANCELLED:
            set_due(tournament, None)
        return []
    voided: list[Match] = []
    due: list[datetime] = []
    before, moved = None, False
    for phase in tournament.phase_list:
        if before and moved:
            follow(before, phase)
        was_closed = phase.closed
        if phase.number in reopen or not phase.closed:
            voided += _play(phase, due)
            moved = was_closed or phase.closed or moved
        elif phase.entries.filter(line=None).exists():
            store_places(phase, load_facts(phase).event)
        before = phase
    for match in voided:
        sentence = Sentence("%(first)s – %(second)s became void.", first=match.first, second=match.second)
        audit(SYSTEM, sentence, topic=tournament.topic, match=match)
    if tournament.status != Status.CANCELLED:
        _set_outcome(tournament)
    set_due(tournament, min(due, default=None))
    return [match for match in voided if was_played(match)]


def set_due(tournament: Tournament, when: datetime | None) -> None:
    if tournament.failures and tournament.due_at:
        # The retry stays, since only a worker's success takes the failure off the organiser's desk.
        when = min(when or tournament.due_at, tournament.due_at)
    if when != tournament.due_at:
        tournament.due_at = when
        tournament.save(update_fields=["due_at"])
    if when and when <= timezone.now():
        nudge(ATTEND, tournament.pk)


def stop_clock(tournament: Tournament) -> None:
    if tournament.clock_ends_at:
        tournament.clock_ends_at = None
        tournament.save(update_fields=["clock_ends_at"])


def was_played(match: Match) -> bool:
    """Whether a person has said anything of how it went."""
    if match.result and match.result.source != Result.Source.WITHDRAWAL:
        return True
    return match.claims.filter(standing=True).exists() or match.games.exists()


def _play(phase: Phase, due: list[datetime]) -> list[Match]:
    """Returns the matches that lost their place, and adds to `due` when a worker is next needed."""
    halted = phase.stopped or phase.tournament.status == Status.CANCELLED
    voided: dict[int, Match] = {}
    while True:
        facts = load_facts(phase)
        resolution = phase.rules.resolve(facts.event)
        seated = seat(phase, facts, resolution, halted=halted)
        voided |= {match.pk: match for match in seated.voided}
        for match in seated.revived:
            voided.pop(match.pk, None)
        if seated.revived or (not halted and _forfeit_withdrawn(phase.tournament, facts, seated)):
            continue
        if phase.tournament.tables or phase.pairs_at_once:
            give_tables(phase)
        if halted or not (phase.pairs_at_once and _pair_the_free(phase, facts.event)):
            break
    if halted:
        for match in locked_matches(
            phase.fixtures.filter(match__status__in=Match.OPEN).values_list("match", flat=True)
        ):
            make_void(match)
    else:
        due += _next_needed(phase, facts.event, resolution, seated)
    _close_or_open(phase, facts.event, resolution)
    return list(voided.values())


def _next_needed(phase: Phase, event: Event, resolution: Resolution, seated: Seated) -> list[datetime]:
    to_pair = resolution.round_to_pair and phase.begun and not phase.pairs_on_request
    if to_pair and not phase.pairings.filter(draft=True).exists():
        return [timezone.now()]
    closes_at = phase.tournament.last_pairing_at if phase.pairs_at_once and not event.closing else None
    return [time for time in (seated.next_opening, closes_at) if time]


def _pair_the_free(phase: Phase, event: Event) -> bool:
    """Here, under the lock and not by a worker, so that nobody waits and nobody is paired twice."""
    assert phase.pairer
    pairs = phase.pairer.pair(replace(event, floor=load_floor(phase))).pairs
    for pair in pairs:
        phase.rounds_published += 1
        store_round(phase, phase.rounds_published, [pair], draft=False)
    if pairs:
        phase.save(update_fields=["rounds_published"])
        paired = [player for pair in pairs for player in (pair.first, pair.second)]
        phase.tournament.entries.filter(player__in=paired).exclude(wants=None).update(wants=None)
    return bool(pairs)


def _close_or_open(phase: Phase, event: Event, resolution: Resolution) -> None:
    if phase.begun and (resolution.finished or phase.stopped):
        own = store_places(phase, event)
        if not phase.closed:
            stop_clock(phase.tournament)
        winner = resolution.champion if resolution.finished else sole_leader(own, event)
        phase.closed, phase.winner = True, phase.tournament.entries.filter(player=winner).first() if winner else None
    elif phase.closed:
        phase.closed, phase.winner = False, None
    else:
        return
    phase.save(update_fields=["closed", "winner"])


def store_places(phase: Phase, event: Event) -> Tables:
    own = phase.rules.tables(event)
    # Every row exists, so this only updates them, and many times faster than `bulk_update`.
    PhaseEntry.objects.bulk_create(
        places.as_rows(phase, own), update_conflicts=True, unique_fields=["id"], update_fields=places.STORED
    )
    return own


def _forfeit_withdrawn(tournament: Tournament, facts: Facts, seated: Seated) -> bool:
    """A match with a result waiting to be confirmed was played, so it is left to the organiser."""
    withdrawn = facts.event.withdrawn
    if not withdrawn:
        return False
    ready = {row.pk: row.players for row in facts.matches if row.status == Match.Status.READY}
    ready |= {match.pk: match.player_ids for match in seated.opened}
    matches = locked_matches(pk for pk, players in ready.items() if not withdrawn.isdisjoint(players))
    forfeited = [match for match in matches if match.status == Match.Status.READY]
    for match in forfeited:
        score = Score(forfeit=(match.first_id in withdrawn, match.second_id in withdrawn))
        append_result(match, score, Result.Source.WITHDRAWAL, SYSTEM, tournament.topic)
    return bool(forfeited)


def _set_outcome(tournament: Tournament) -> None:
    last = tournament.phase_list[-1]
    status = Status.FINISHED if last.closed else Status.RUNNING
    champion = last.winner.player_id if last.winner else None
    if (status, champion) == (tournament.status, tournament.champion_id):
        return
    tournament.status, tournament.champion_id = status, champion
    tournament.finished_at = last_played(tournament) if last.closed else None
    tournament.save(update_fields=["status", "champion", "finished_at"])
    if champion:
        winner = Player.objects.get(pk=champion)
        sentence = Sentence("%(tournament)s finished, won by %(player)s.", tournament=tournament, player=winner)
    elif last.closed:
        sentence = Sentence("%(tournament)s finished with no champion.", tournament=tournament)
    else:
        sentence = Sentence("%(tournament)s is in play again.", tournament=tournament)
    audit(SYSTEM, sentence, topic=tournament.topic)


def last_played(tournament: Tournament) -> datetime:
    """Not simply now: correcting last year's final must not move the event to today."""
    played = Match.objects.filter(fixture__tournament=tournament, status=Match.Status.FINISHED)
    return played.order_by("played_at").values_list("played_at", flat=True).last() or timezone.now()
