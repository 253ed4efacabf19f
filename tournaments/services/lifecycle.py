"""Starting, cancelling and resuming a tournament."""

import secrets

from django.db import transaction
from django.utils import timezone

from games.actors import Actor, require_organiser
from games.models import PlayerRating
from games.rating import Rating
from games.refusals import WrongState
from games.sentence import Sentence
from games.services.history import audit
from games.services.ratings import pending_ratings
from tournaments import queries
from tournaments.models import Entry, Tournament
from tournaments.services.locks import Status, lock, require_status
from tournaments.services.progress import advance, set_due


@transaction.atomic
def start(*, tournament: Tournament, by: Actor) -> Tournament:
    """Make the draw now. A Swiss is paired a moment later, by a worker."""
    require_organiser(by)
    tournament = lock(tournament.pk)
    if tournament.status == Status.RUNNING:
        return tournament
    require_status(tournament, Status.REGISTRATION)
    if reasons := queries.why_waiting(tournament):
        raise WrongState("cannot-start", " ".join(reasons))
    entries = in_seed_order(tournament, list(queries.field_of(tournament)))
    for seed, entry in enumerate(entries, start=1):
        entry.drawn_seed = seed
    Entry.objects.bulk_update(entries, ["drawn_seed"])
    tournament.options = tournament.rules.settle(tournament.options, len(entries))
    tournament.status, tournament.started_at = Status.RUNNING, timezone.now()
    tournament.save(update_fields=["options", "status", "started_at"])
    sentence = Sentence("Started %(tournament)s with %(count)s players.", tournament=tournament, count=len(entries))
    audit(by, sentence, topic=tournament.topic)
    advance(tournament)
    return tournament


@transaction.atomic
def cancel(*, tournament: Tournament, by: Actor) -> Tournament:
    """Results stand and stay rated; matches still to be played become void."""
    require_organiser(by)
    tournament = lock(tournament.pk)
    if tournament.status != Status.CANCELLED:
        require_status(tournament, Status.REGISTRATION, Status.RUNNING)
        tournament.status = Status.CANCELLED
        tournament.save(update_fields=["status"])
        audit(by, Sentence("Cancelled %(tournament)s.", tournament=tournament), topic=tournament.topic)
        advance(tournament)
    return tournament


@transaction.atomic
def resume(*, tournament: Tournament, by: Actor) -> Tournament:
    """Undo a cancellation."""
    require_organiser(by)
    tournament = lock(tournament.pk)
    if tournament.status == Status.CANCELLED:
        tournament.status = Status.RUNNING if tournament.started_at else Status.REGISTRATION
        tournament.save(update_fields=["status"])
        audit(by, Sentence("Resumed %(tournament)s.", tournament=tournament), topic=tournament.topic)
        set_due(tournament, tournament.starts_at)
        advance(tournament)
    return tournament


def in_seed_order(tournament: Tournament, entries: list[Entry]) -> list[Entry]:
    """Given seeds first; then by rating and order of entry, or by lot."""
    if tournament.seeding == Tournament.Seeding.LOT:
        strength = {entry.player_id: secrets.SystemRandom().random() for entry in entries}
    else:
        stored = PlayerRating.objects.filter(player__entries__tournament=tournament)
        ratings = dict(stored.values_list("player_id", "value")) | pending_ratings()
        strength = {entry.player_id: ratings.get(entry.player_id) or Rating().value for entry in entries}
    return sorted(entries, key=lambda entry: (entry.seed is None, entry.seed, -strength[entry.player_id], entry.pk))
