"""Pairing, reviewing, publishing and taking back the rounds of a Swiss."""

from collections.abc import Sequence

from django.db import transaction
from django.utils.translation import gettext as _

from games.actors import SYSTEM, Actor, require_organiser
from games.models import Match, Player
from games.refusals import BadInput, WrongState
from games.sentence import Sentence
from games.services.history import audit
from tournaments.facts import draft_pairs, load_event
from tournaments.formats import DraftWarning, Pair, SlotKey
from tournaments.formats.event import MAIN
from tournaments.models import Pairing, Tournament
from tournaments.services.locks import Status, lock, require_status, require_swiss
from tournaments.services.progress import advance, was_played


def pair_next_round(*, tournament_id: int) -> None:
    """Pair the round that is due, if one is. The search holds no lock, and is thrown away if the facts moved."""
    tournament = Tournament.objects.get(pk=tournament_id)
    if not (tournament.rules.pairs_by_round and _awaits_pairing(tournament)):
        return
    event = load_event(tournament)
    if not tournament.rules.resolve(event).round_to_pair:
        return
    draw = tournament.rules.pair(event)
    with transaction.atomic():
        tournament = lock(tournament_id)
        if not _awaits_pairing(tournament) or load_event(tournament) != event:
            return
        tournament.plan = draw.plan
        tournament.save(update_fields=["plan"])
        _store_draft(tournament, draw.pairs)
        if draw.pairs and (tournament.review_pairings or tournament.taken_back):
            sentence = Sentence("Drafted round %(number)s.", number=tournament.rounds_published + 1)
            audit(SYSTEM, sentence, topic=tournament.topic)
            advance(tournament)
        else:
            _publish(tournament, SYSTEM)


def draft_warnings(tournament: Tournament) -> list[DraftWarning]:
    pairs = draft_pairs(tournament)
    return tournament.rules.review(load_event(tournament), pairs) if pairs else []


@transaction.atomic
def swap_players(*, tournament: Tournament, one: Player, other: Player, by: Actor) -> list[DraftWarning]:
    """Exchange two players' seats in the draft; at the same table, that exchanges their colours."""
    tournament, pairs = _lock_draft(tournament, by)
    seated = {player for pair in pairs for player in (pair.first, pair.second)}
    if one.pk == other.pk or not {one.pk, other.pk} <= seated:
        raise BadInput("invalid", _("Choose two different players of this round."), field="players")
    swap = {one.pk: other.pk, other.pk: one.pk}
    swapped = [
        Pair(swap.get(pair.first, pair.first), pair.second and swap.get(pair.second, pair.second)) for pair in pairs
    ]
    _store_draft(tournament, tournament.rules.annotate(load_event(tournament), swapped))
    audit(by, Sentence("Swapped %(one)s and %(other)s in the draft.", one=one, other=other), topic=tournament.topic)
    return draft_warnings(tournament)


@transaction.atomic
def pair_again(*, tournament: Tournament, by: Actor) -> None:
    """Throw the draft away; a worker makes another."""
    tournament, _pairs = _lock_draft(tournament, by)
    sentence = Sentence("Asked for round %(number)s to be paired again.", number=tournament.rounds_published + 1)
    audit(by, sentence, topic=tournament.topic)
    field_changed(tournament)


@transaction.atomic
def publish_round(*, tournament: Tournament, number: int, by: Actor) -> None:
    require_organiser(by)
    if number <= lock(tournament.pk).rounds_published:
        return
    tournament, _pairs = _lock_draft(tournament, by)
    if number != tournament.rules.resolve(load_event(tournament)).round_to_pair:
        raise WrongState("round-not-due", _("Every earlier match needs a result before this round can be published."))
    _publish(tournament, by)


@transaction.atomic
def take_back_round(*, tournament: Tournament, number: int, by: Actor) -> None:
    """Make the latest round a draft again. Pairs that are published again get their matches back."""
    require_organiser(by)
    tournament = lock(tournament.pk)
    require_swiss(tournament)
    require_status(tournament, Status.RUNNING)
    if tournament.taken_back and number == tournament.rounds_published + 1:
        return
    if not 0 < number == tournament.rounds_published:
        raise WrongState("not-latest-round", _("Only the latest published round can be taken back."))
    matches = Match.objects.filter(pairing__tournament=tournament, pairing__round=number).select_related("result")
    if played := next(filter(was_played, matches), None):
        message = _("Round %(number)s cannot be taken back: %(match)s already has a result or a record.")
        raise WrongState("round-has-results", message % {"number": number, "match": played})
    tournament.pairings.filter(draft=True).delete()
    tournament.pairings.filter(round=number).update(draft=True, match=None)
    tournament.rounds_published, tournament.taken_back = number - 1, True
    tournament.save(update_fields=["rounds_published", "taken_back"])
    audit(by, Sentence("Took back round %(number)s.", number=number), topic=tournament.topic)
    advance(tournament)


def field_changed(tournament: Tournament) -> list[Match]:
    """The field or its points have changed, so a draft no longer holds. Returns what `advance` does."""
    tournament.pairings.filter(draft=True).delete()
    return advance(tournament)


def _awaits_pairing(tournament: Tournament) -> bool:
    return tournament.status == Status.RUNNING and not tournament.pairings.filter(draft=True).exists()


def _lock_draft(tournament: Tournament, by: Actor) -> tuple[Tournament, list[Pair]]:
    require_organiser(by)
    tournament = lock(tournament.pk)
    require_status(tournament, Status.RUNNING)
    if not (pairs := draft_pairs(tournament)):
        raise WrongState("no-draft", _("There is no draft round at the moment."))
    return tournament, pairs


def _store_draft(tournament: Tournament, pairs: Sequence[Pair]) -> None:
    number = tournament.rounds_published + 1
    label = tournament.rules.round_label(SlotKey(MAIN, number, 0), ()).to_json()
    tournament.pairings.filter(draft=True).delete()
    Pairing.objects.bulk_create(
        Pairing(
            tournament=tournament,
            stage=MAIN,
            round=number,
            index=index,
            event_round=number,
            label=label,
            table=index + 1 if pair.second else None,
            first_id=pair.first,
            second_id=pair.second,
            bye=pair.second is None,
            notes=list(pair.notes),
            draft=True,
        )
        for index, pair in enumerate(pairs)
    )


def _publish(tournament: Tournament, by: Actor) -> None:
    tournament.pairings.filter(draft=True).update(draft=False)
    tournament.rounds_published += 1
    tournament.taken_back = False
    tournament.save(update_fields=["rounds_published", "taken_back"])
    audit(by, Sentence("Published round %(number)s.", number=tournament.rounds_published), topic=tournament.topic)
    advance(tournament)
