"""Making friendlies, and the steps by which any match changes state. The steps expect the locks to be held."""

from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.actors import Actor
from games.models import Match, Player, Result
from games.refusals import BadInput, NotAllowed, WrongState
from games.score import Score
from games.sentence import Sentence
from games.services.history import audit
from games.services.hosts import lock_match
from games.services.ratings import mark_stale
from games.services.validation import check_best_of, check_on_roster, variant_name
from games.tally import decided_by, disagree


@transaction.atomic
def start_friendly(
    *,
    first: Player,
    second: Player,
    by: Actor,
    played_at: datetime | None = None,
    best_of: int = 3,
    rated: bool = True,
    variant: str | None = None,
) -> Match:
    if not (by.is_organiser or by.is_one_of(first.pk, second.pk)):
        raise NotAllowed("forbidden", _("Only an organiser or one of its two players can start a friendly."))
    if first.pk == second.pk:
        raise BadInput("invalid", _("A match needs two different players."), field="players")
    check_on_roster(first, second, field="players")
    check_best_of(best_of)
    if played_at and played_at > timezone.now() + timedelta(days=1):
        raise BadInput("invalid", _("The time at which it was played is in the future."), field="played_at")
    match = Match.objects.create(
        first=first, second=second, played_at=played_at, best_of=best_of, rated=rated, variant=variant_name(variant)
    )
    audit(by, Sentence("Started a friendly: %(first)s – %(second)s.", first=first, second=second), match=match)
    return match


@transaction.atomic
def call_off_friendly(*, match: Match, by: Actor) -> None:
    """Make void a friendly that was started by mistake, or never played."""
    match, _host = lock_match(match, by)
    if match.host != Match.FRIENDLY:
        raise WrongState("not-a-friendly", _("A tournament match cannot be called off. Enter a forfeit instead."))
    if not (by.is_organiser or (by.is_one_of(*match.player_ids) and match.status == Match.Status.READY)):
        raise NotAllowed("forbidden", _("Once a result has been reported, only an organiser can call a match off."))
    make_void(match)
    sentence = Sentence("Called off the friendly %(first)s – %(second)s.", first=match.first, second=match.second)
    audit(by, sentence, match=match)


def append_result(match: Match, score: Score | None, source: Result.Source, by: Actor, topic: str) -> Result:
    """Make a score the official one, or with None leave the match without."""
    result = Result.objects.create(
        match=match, source=source, follows=match.results.last(), **Result.columns(score), **by.authorship
    )
    match.claims.filter(standing=True).update(standing=False)
    match.result = result if score else None
    match.played_at = match.played_at or result.created_at
    refresh_status(match)
    mark_stale(match)
    audit(by, _result_sentence(match, score, source), topic=topic, match=match)
    return result


def make_void(match: Match) -> None:
    match.status = Match.Status.VOID
    refresh_status(match)
    mark_stale(match)


def revive(match: Match) -> None:
    match.status = Match.Status.READY
    refresh_status(match)
    mark_stale(match)


def refresh_status(match: Match) -> None:
    """Store what follows from the match's result, claims and games."""
    if match.status == Match.Status.VOID:
        match.records_disagree = False
    else:
        match.status = Match.Status.FINISHED if match.result else Match.OPEN[match.claims.filter(standing=True).count()]
        games = list(match.games.current().defer("record", "review"))
        if match.score:
            match.records_disagree = disagree(games, match.score)
        else:
            match.records_disagree = match.status == Match.Status.READY and bool(decided_by(games, match.best_of))
    match.save(update_fields=["status", "result", "played_at", "records_disagree"])


def score_sentence(match: Match, score: Score) -> Sentence:
    """Such as "Ana beats Luis 2–1", to stand inside a longer sentence."""
    if score.winner is None:
        if score.played:
            return Sentence(
                "%(first)s and %(second)s draw %(score)s", first=match.first, second=match.second, score=score
            )
        return Sentence("%(first)s and %(second)s both forfeit", first=match.first, second=match.second)
    winner, loser = match.players[score.winner], match.players[1 - score.winner]
    if not score.played:
        return Sentence("%(winner)s beats %(loser)s by forfeit", winner=winner, loser=loser)
    shown = f"{max(score.wins)}–{min(score.wins)}"
    return Sentence("%(winner)s beats %(loser)s %(score)s", winner=winner, loser=loser, score=shown)


def _result_sentence(match: Match, score: Score | None, source: Result.Source) -> Sentence:
    if score is None:
        return Sentence("Undid the result of %(first)s – %(second)s.", first=match.first, second=match.second)
    if source == Result.Source.UNDO:
        return Sentence("Restored the earlier result: %(result)s.", result=score_sentence(match, score))
    return Sentence("Result: %(result)s.", result=score_sentence(match, score))
