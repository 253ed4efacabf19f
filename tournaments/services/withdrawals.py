"""Withdrawing from a tournament, and undoing it."""

from functools import partial

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from games.actors import Actor, require_organiser
from games.models import Result
from games.refusals import NotAllowed
from games.sentence import Sentence
from games.services.history import audit
from games.services.matches import append_result
from games.services.previews import Change, Watcher, rehearse, require_consent
from tournaments.facts import load_event
from tournaments.models import Entry, Tournament
from tournaments.services.consequences import watch_forfeits, watch_tournament
from tournaments.services.entries import may_start
from tournaments.services.locks import Status, lock, lock_entry, require_status
from tournaments.services.seating import locked_matches
from tournaments.services.swiss import field_changed


@transaction.atomic
def withdraw(*, entry: Entry, by: Actor) -> Entry:
    """Take a player out; matches they have yet to play become forfeits."""
    tournament, entry = lock_entry(entry)
    if not (by.is_organiser or (by.is_one_of(entry.player_id) and not tournament.started_at)):
        raise NotAllowed("forbidden", _("Only an organiser can do this."))
    if entry.withdrawn:
        return entry
    require_status(tournament, Status.REGISTRATION, Status.RUNNING)
    entry.withdrawn = True
    entry.withdrawn_early = (
        bool(entry.drawn_seed) and not tournament.rules.resolve(load_event(tournament)).places_settled
    )
    entry.save(update_fields=["withdrawn", "withdrawn_early"])
    sentence = Sentence("Withdrew %(player)s from %(tournament)s.", player=entry.player, tournament=tournament)
    audit(by, sentence, topic=tournament.topic)
    may_start(tournament)
    field_changed(tournament)
    return entry


@transaction.atomic
def reinstate(*, entry: Entry, by: Actor, confirm: bool = False) -> Entry:
    """Undo a withdrawal, and the forfeits that it caused."""
    require_organiser(by)
    tournament, entry = lock_entry(entry)
    if not entry.withdrawn:
        return entry
    require_status(tournament, Status.REGISTRATION, Status.RUNNING, Status.FINISHED)
    entry.withdrawn = entry.withdrawn_early = False
    entry.save(update_fields=["withdrawn", "withdrawn_early"])
    sentence = Sentence(
        "Undid the withdrawal of %(player)s from %(tournament)s.", player=entry.player, tournament=tournament
    )
    audit(by, sentence, topic=tournament.topic)
    may_start(tournament)
    _undo_forfeits(tournament, entry, by)
    require_consent(field_changed(tournament), confirm=confirm, by=by)
    return entry


def preview_withdraw(*, entry: Entry, by: Actor) -> list[Change]:
    """What `withdraw` would change."""
    require_organiser(by)

    def watch() -> list[Watcher]:
        tournament = lock(entry.tournament_id)
        return [watch_forfeits(tournament), watch_tournament(tournament)]

    return rehearse(watch, partial(withdraw, entry=entry, by=by))


def preview_reinstate(*, entry: Entry, by: Actor) -> list[Change]:
    """What `reinstate` would change."""
    require_organiser(by)
    change = partial(reinstate, entry=entry, by=by, confirm=True)
    return rehearse(lambda: [watch_tournament(lock(entry.tournament_id))], change)


def _undo_forfeits(tournament: Tournament, entry: Entry, by: Actor) -> None:
    forfeited = tournament.fixtures.filter(
        Q(match__first=entry.player, match__result__first_forfeits=True)
        | Q(match__second=entry.player, match__result__second_forfeits=True),
        match__result__source=Result.Source.WITHDRAWAL,
    )
    if tournament.rules.pairs_by_round:
        # Later rounds were paired on the strength of an earlier round's forfeit, so that one stands.
        forfeited = forfeited.filter(round__gte=tournament.rounds_published)
    for match in locked_matches(forfeited.values_list("match", flat=True)):
        append_result(match, None, Result.Source.UNDO, by, tournament.topic)
