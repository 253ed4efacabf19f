"""The organiser's arrangements for particular players: rounds off, pairs kept apart, and tables."""

from django.db import transaction
from django.utils.translation import gettext as _

from games.actors import Actor, require_organiser
from games.refusals import BadInput, WrongState
from games.sentence import Sentence
from games.services.history import audit
from tournaments.models import Entry, Fixture, KeepApart, Pairing, Tournament
from tournaments.services.locks import Status, lock, lock_entry, require_status, require_swiss
from tournaments.services.progress import advance
from tournaments.services.setup import MOST_ROUNDS
from tournaments.services.swiss import field_changed

MOST_TABLES = 9999


@transaction.atomic
def give_round_off(*, entry: Entry, number: int, by: Actor, half_point: bool = False) -> None:
    """Leave a player out of a round to come, or set what a round that they missed is worth."""
    tournament, entry = _lock_swiss_entry(entry, by)
    last = tournament.options.get("rounds") or MOST_ROUNDS
    if not 1 <= number <= last:
        raise BadInput("invalid", _("Choose a round from 1 to %(last)s.") % {"last": last}, field="round")
    published = tournament.pairings.published().filter(round=number)
    if (published.filter(first=entry.player) | published.filter(second=entry.player)).exists():
        message = _("%(player)s is already paired in round %(number)s. Take the round back, or enter a forfeit.")
        raise WrongState("already-paired", message % {"player": entry.player, "number": number})
    entry.rounds_off.update_or_create(round=number, defaults={"half_point": half_point})
    values = {"player": entry.player, "number": number}
    if half_point:
        sentence = Sentence("Gave %(player)s round %(number)s off, for half a point.", **values)
    else:
        sentence = Sentence("Gave %(player)s round %(number)s off.", **values)
    audit(by, sentence, topic=tournament.topic)
    _round_changed(tournament, number)


@transaction.atomic
def cancel_round_off(*, entry: Entry, number: int, by: Actor) -> None:
    tournament, entry = _lock_swiss_entry(entry, by)
    if entry.rounds_off.filter(round=number).delete()[0]:
        sentence = Sentence("Cancelled round %(number)s off for %(player)s.", player=entry.player, number=number)
        audit(by, sentence, topic=tournament.topic)
        _round_changed(tournament, number)


@transaction.atomic
def keep_apart(*, one: Entry, other: Entry, by: Actor, apart: bool = True) -> None:
    tournament, one = _lock_swiss_entry(one, by)
    if one.pk == other.pk or other.tournament_id != tournament.pk:
        raise BadInput("invalid", _("Choose two different players of this tournament."), field="players")
    first, second = sorted((one.pk, other.pk))
    values = {"one": one.player, "other": other.player}
    if apart:
        changed = KeepApart.objects.get_or_create(first_id=first, second_id=second)[1]
        sentence = Sentence("Asked to keep %(one)s and %(other)s apart.", **values)
    else:
        changed = bool(KeepApart.objects.filter(first=first, second=second).delete()[0])
        sentence = Sentence("Let %(one)s and %(other)s meet again.", **values)
    if changed:
        audit(by, sentence, topic=tournament.topic)
        field_changed(tournament)


@transaction.atomic
def set_table(*, pairing: Pairing, table: int, by: Actor) -> None:
    """If another match of the round has that table, the two exchange tables."""
    require_organiser(by)
    tournament = lock(pairing.tournament_id)
    require_status(tournament, Status.RUNNING)
    if not 1 <= table <= MOST_TABLES:
        raise BadInput("invalid", _("A table is a number from 1 to %(most)s.") % {"most": MOST_TABLES}, field="table")
    current = tournament.pairings.filter(pk=pairing.pk, table__isnull=False).first()
    if current is None:
        raise WrongState("no-table", _("A pairing gets a table once both of its players are known."))
    holders = tournament.pairings.filter(event_round=current.event_round, table=table).exclude(pk=current.pk)
    for each, number in [*((holder, current.table) for holder in holders), (current, table)]:
        Pairing.objects.filter(pk=each.pk).update(table=number)
        Fixture.objects.filter(pk=each.match_id).update(table=number)
    values = {"first": current.first, "second": current.second, "table": table}
    audit(by, Sentence("Moved %(first)s – %(second)s to table %(table)s.", **values), topic=tournament.topic)


def _lock_swiss_entry(entry: Entry, by: Actor) -> tuple[Tournament, Entry]:
    require_organiser(by)
    tournament, entry = lock_entry(entry)
    require_swiss(tournament)
    require_status(tournament, Status.REGISTRATION, Status.RUNNING)
    return tournament, entry


def _round_changed(tournament: Tournament, number: int) -> None:
    if number == tournament.rounds_published + 1:
        field_changed(tournament)
    else:
        advance(tournament)
