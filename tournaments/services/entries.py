"""Entering a tournament, checking in, and seeds."""

from collections.abc import Sequence
from datetime import timedelta

from django.db import transaction
from django.db.models import Max
from django.utils import timezone
from django.utils.translation import gettext as _

from games.actors import Actor, require_organiser
from games.models import Player
from games.refusals import BadInput, NotAllowed, WrongState
from games.sentence import Sentence
from games.services.history import audit
from games.services.validation import check_on_roster
from tournaments.models import Entry, Tournament
from tournaments.services.locks import Status, lock, lock_entry, require_status
from tournaments.services.progress import set_due
from tournaments.services.swiss import field_changed

MOST_ENTRIES = 2048
# Once the start time has passed, the second player to enter or check in must not shut out the queue behind them.
ENTRY_GRACE = timedelta(seconds=3)
CHECK_IN_GRACE = timedelta(minutes=5)


@transaction.atomic
def enter(*, tournament: Tournament, player: Player, by: Actor, seed: int | None = None) -> tuple[Entry, bool]:
    """Returns the entry, and whether anything changed. A running Swiss takes late entries."""
    tournament = lock(tournament.pk)
    if not by.is_organiser:
        _require_own_entry(tournament, player, seed, by)
    check_on_roster(player, field="player")
    entry = tournament.entries.filter(player=player).first() or Entry(tournament=tournament, player=player)
    takes_part = entry.drawn_seed if tournament.started_at else entry.pk
    if takes_part and not entry.withdrawn and seed in (None, entry.seed):
        return entry, False
    if entry.drawn_seed and entry.withdrawn:
        raise WrongState("withdrawn", _("%(player)s has withdrawn. Undo the withdrawal instead.") % {"player": player})
    if entry.pk is None and tournament.entries.count() >= MOST_ENTRIES:
        raise WrongState("full", _("A tournament takes up to %(most)s players.") % {"most": MOST_ENTRIES})
    entry.withdrawn = False
    if tournament.status == Status.REGISTRATION or takes_part:
        require_status(tournament, Status.REGISTRATION)
        entry.seed = entry.seed if seed is None else _free_seed(tournament, entry, seed)
        entry.save()
        audit(
            by,
            Sentence("Entered %(player)s in %(tournament)s.", player=player, tournament=tournament),
            topic=tournament.topic,
        )
        may_start(tournament)
    else:
        _join_late(tournament, entry, by)
    return entry, True


@transaction.atomic
def remove_entry(*, entry: Entry, by: Actor) -> None:
    """Before the start, as if the player had never entered."""
    tournament, entry = lock_entry(entry)
    if not (by.is_organiser or by.is_one_of(entry.player_id)):
        raise NotAllowed("forbidden", _("Only an organiser can take somebody else out of a tournament."))
    require_status(tournament, Status.REGISTRATION)
    sentence = Sentence("Took %(player)s out of %(tournament)s.", player=entry.player, tournament=tournament)
    entry.delete()
    audit(by, sentence, topic=tournament.topic)
    may_start(tournament)


@transaction.atomic
def check_in(*, entry: Entry, by: Actor, present: bool = True) -> Entry:
    """Somebody who missed the draw of a Swiss joins it late."""
    tournament, entry = lock_entry(entry)
    if not (by.is_staff or by.is_one_of(entry.player_id)):
        raise NotAllowed("forbidden", _("Only an organiser or a scorer can check somebody else in."))
    if entry.checked_in == present:
        return entry
    if tournament.started_at and present and by.is_staff and entry.drawn_seed is None and not entry.withdrawn:
        _join_late(tournament, entry, by)
        return entry
    require_status(tournament, Status.REGISTRATION)
    entry.checked_in = present
    entry.save(update_fields=["checked_in"])
    if present:
        audit(by, Sentence("Checked %(player)s in.", player=entry.player), topic=tournament.topic)
    else:
        audit(by, Sentence("Marked %(player)s as absent.", player=entry.player), topic=tournament.topic)
    may_start(tournament)
    return entry


@transaction.atomic
def set_seeds(*, tournament: Tournament, players: Sequence[int], by: Actor) -> None:
    """Seed these players in this order, and leave the rest to rating or lot."""
    require_organiser(by)
    tournament = lock(tournament.pk)
    require_status(tournament, Status.REGISTRATION)
    entries = list(tournament.entries.all())
    seeds = {player: seed for seed, player in enumerate(players, start=1)}
    if len(seeds) != len(players) or not seeds.keys() <= {entry.player_id for entry in entries}:
        raise BadInput("invalid", _("Seeds must name players who have entered, each once."), field="seed")
    for entry in entries:
        entry.seed = seeds.get(entry.player_id)
    Entry.objects.bulk_update(entries, ["seed"])
    audit(by, Sentence("Changed the seeds of %(tournament)s.", tournament=tournament), topic=tournament.topic)


def may_start(tournament: Tournament) -> None:
    """The field has changed, so an event that was waiting for players is looked at again."""
    if tournament.starts_at is None or tournament.status != Status.REGISTRATION:
        return
    now = timezone.now()
    if tournament.starts_at > now:
        set_due(tournament, tournament.starts_at)
        return
    absent = tournament.check_in and tournament.entries.filter(withdrawn=False, checked_in=False).exists()
    set_due(tournament, now + (CHECK_IN_GRACE if absent else ENTRY_GRACE))


def _require_own_entry(tournament: Tournament, player: Player, seed: int | None, by: Actor) -> None:
    if not by.is_one_of(player.pk) or seed is not None:
        raise NotAllowed("forbidden", _("Only an organiser can enter somebody else, or give a seed."))
    if not tournament.open_entry:
        raise NotAllowed("forbidden", _("The organisers make the entries for this tournament. Ask one of them."))
    require_status(tournament, Status.REGISTRATION)


def _free_seed(tournament: Tournament, entry: Entry, seed: int) -> int:
    if not 1 <= seed <= MOST_ENTRIES:
        raise BadInput("invalid", _("A seed is a number from 1 to %(most)s.") % {"most": MOST_ENTRIES}, field="seed")
    if holder := tournament.entries.filter(seed=seed, withdrawn=False).exclude(player=entry.player).first():
        message = _("%(player)s already has seed %(seed)s.") % {"player": holder.player, "seed": seed}
        raise BadInput("seed-taken", message, field="seed")
    return seed


def _join_late(tournament: Tournament, entry: Entry, by: Actor) -> None:
    require_status(tournament, Status.RUNNING)
    if not tournament.rules.pairs_by_round:
        raise WrongState("already-started", _("The draw has been made, and only a Swiss takes late entries."))
    if tournament.rounds_published >= tournament.options["rounds"]:
        raise WrongState("already-started", _("The last round has been paired, so nobody else can join."))
    entry.drawn_seed = tournament.entries.aggregate(last=Max("drawn_seed"))["last"] + 1
    entry.checked_in = True
    entry.save()
    sentence = Sentence("Entered %(player)s late in %(tournament)s.", player=entry.player, tournament=tournament)
    audit(by, sentence, topic=tournament.topic)
    field_changed(tournament)
