"""Bringing a locked tournament into line with its results."""

from datetime import datetime

from django.utils import timezone

from games.actors import SYSTEM
from games.models import Match, Player, Result
from games.score import Score
from games.sentence import Sentence
from games.services.history import audit
from games.services.matches import append_result, make_void
from games.services.nudges import nudge
from tournaments.facts import Facts, load_facts
from tournaments.formats import Resolution
from tournaments.models import Tournament
from tournaments.services.seating import Seated, locked_matches, seat

Status = Tournament.Status


def advance(tournament: Tournament) -> list[Match]:
    """Seat players, open matches, enter the forfeits of those who withdrew, and finish or reopen the event.

    Returns the played matches that this made void. Doing it twice changes nothing.
    """
    if tournament.status == Status.CANCELLED:
        _close(tournament)
    if tournament.status not in (Status.RUNNING, Status.FINISHED):
        return []
    voided: dict[int, Match] = {}
    while True:
        facts = load_facts(tournament)
        resolution = tournament.rules.resolve(facts.event)
        seated = seat(tournament, facts, resolution)
        voided |= {match.pk: match for match in seated.voided}
        for match in seated.revived:
            voided.pop(match.pk, None)
        if not (seated.revived or _forfeit_withdrawn(tournament, facts, seated)):
            break
    for match in voided.values():
        sentence = Sentence("%(first)s – %(second)s became void.", first=match.first, second=match.second)
        audit(SYSTEM, sentence, topic=tournament.topic, match=match)
    _set_outcome(tournament, resolution)
    must_pair = resolution.round_to_pair and not tournament.pairings.filter(draft=True).exists()
    set_due(tournament, timezone.now() if must_pair else seated.next_opening)
    return [match for match in voided.values() if was_played(match)]


def set_due(tournament: Tournament, when: datetime | None) -> None:
    if tournament.failures and tournament.due_at:
        # The retry stays, since only a worker's success takes the failure off the organiser's desk.
        when = min(when or tournament.due_at, tournament.due_at)
    if when != tournament.due_at:
        tournament.due_at = when
        tournament.save(update_fields=["due_at"])
    if when and when <= timezone.now():
        nudge("tournaments.tasks.attend", tournament.pk)


def was_played(match: Match) -> bool:
    """Whether a person has said anything of how it went."""
    if match.result:
        return match.result.source != Result.Source.WITHDRAWAL
    return match.claims.filter(standing=True).exists() or match.games.exists()


def _close(tournament: Tournament) -> None:
    unfinished = tournament.fixtures.filter(match__status__in=Match.OPEN)
    for match in locked_matches(unfinished.values_list("match", flat=True)):
        make_void(match)
    set_due(tournament, None)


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


def _set_outcome(tournament: Tournament, resolution: Resolution) -> None:
    status = Status.FINISHED if resolution.finished else Status.RUNNING
    champion = resolution.champion if resolution.finished else None
    if (status, champion) == (tournament.status, tournament.champion_id):
        return
    tournament.status, tournament.champion_id = status, champion
    tournament.finished_at = _last_played(tournament) if resolution.finished else None
    tournament.save(update_fields=["status", "champion", "finished_at"])
    if champion:
        winner = Player.objects.get(pk=champion)
        sentence = Sentence("%(tournament)s finished, won by %(player)s.", tournament=tournament, player=winner)
    elif resolution.finished:
        sentence = Sentence("%(tournament)s finished with no champion.", tournament=tournament)
    else:
        sentence = Sentence("%(tournament)s is in play again.", tournament=tournament)
    audit(SYSTEM, sentence, topic=tournament.topic)


def _last_played(tournament: Tournament) -> datetime:
    """Not simply now: correcting last year's final must not move the event to today."""
    played = Match.objects.filter(fixture__tournament=tournament, status=Match.Status.FINISHED)
    return played.order_by("played_at").values_list("played_at", flat=True).last() or timezone.now()
