"""Creating a tournament and changing its settings."""

from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from itertools import pairwise, zip_longest
from typing import Any

from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext as _

from games.actors import Actor, require_organiser
from games.models import Claim
from games.names import tidy
from games.refusals import BadInput, WrongState, say
from games.sentence import Sentence
from games.services.history import audit
from games.services.validation import check_best_of, check_fields, variant_name
from tournaments import queries
from tournaments.formats import OPTIONS, TIEBREAKS
from tournaments.models import Round, Tournament
from tournaments.services.locks import lock
from tournaments.services.progress import advance, set_due

ALWAYS_OPEN = ("name", "venue", "description", "open_entry", "review_pairings", "claim_minutes")
FROZEN_AT_START = ("format", "options", "tiebreaks", "best_of", "rated", "variant", "seeding", "starts_at", "check_in")
MOST_ROUNDS = 500
MOST_CLAIM_MINUTES = 60 * 24 * 365

Times = Sequence[datetime | None]


@transaction.atomic
def create_tournament(
    *, by: Actor, round_times: Times = (), round_deadlines: Times = (), **settings: Any
) -> Tournament:
    """Takes the fields named in `ALWAYS_OPEN` and `FROZEN_AT_START`; `options` are the format's, by name."""
    require_organiser(by)
    tournament = Tournament()
    _apply(tournament, settings)
    _check(tournament)
    tournament.save()
    _set_rounds(tournament, round_times, round_deadlines)
    audit(by, Sentence("Created %(tournament)s.", tournament=tournament), topic=tournament.topic)
    set_due(tournament, tournament.starts_at)
    return tournament


@transaction.atomic
def edit_tournament(
    *,
    tournament: Tournament,
    by: Actor,
    round_times: Times | None = None,
    round_deadlines: Times | None = None,
    **settings: Any,
) -> Tournament:
    """Changes only what is given, options included."""
    require_organiser(by)
    tournament = lock(tournament.pk)
    changed = _apply(tournament, settings)
    if tournament.started_at and (frozen := [name for name in FROZEN_AT_START if name in changed]):
        message = _("%(tournament)s has started, so its format, options, board and start time can no longer change.")
        raise WrongState("already-started", message % {"tournament": tournament}, field=frozen[0])
    _check(tournament)
    if changed & {"format", "options"}:
        check_options_suit(tournament, tournament.entries.filter(withdrawn=False).count())
    tournament.save()
    old = queries.round_times(tournament.rounds.all())
    _set_rounds(
        tournament,
        old[0] if round_times is None else round_times,
        old[1] if round_deadlines is None else round_deadlines,
    )
    if changed or old != queries.round_times(tournament.rounds.all()):
        audit(by, Sentence("Changed the settings of %(tournament)s.", tournament=tournament), topic=tournament.topic)
    if "claim_minutes" in changed:
        _retime_claims(tournament)
    if tournament.status == Tournament.Status.REGISTRATION:
        set_due(tournament, tournament.starts_at)
    advance(tournament)
    return tournament


@transaction.atomic
def delete_tournament(*, tournament: Tournament, by: Actor) -> None:
    require_organiser(by)
    tournament = lock(tournament.pk)
    if tournament.started_at:
        raise WrongState("already-started", _("A tournament that has started can be cancelled, but not deleted."))
    audit(by, Sentence("Deleted %(tournament)s.", tournament=tournament), topic=tournament.topic)
    tournament.delete()


def check_options_suit(tournament: Tournament, field: int) -> None:
    """Refuse options that this many players cannot play. With hardly any entries yet, it is too early to say."""
    for problem in tournament.rules.problems(tournament.options, field):
        if problem.option:
            advice = _("Leave it empty until more players have entered, or choose another number.")
            raise BadInput("impossible-option", f"{say(problem.sentence)} {advice}", field=problem.option)


def _apply(tournament: Tournament, settings: dict[str, Any]) -> set[str]:
    """Returns the names of the fields that changed."""
    names = ALWAYS_OPEN + FROZEN_AT_START
    if unknown := settings.keys() - names:
        raise TypeError(f"Not a tournament's settings: {sorted(unknown)}")
    before = {name: getattr(tournament, name) for name in names}
    for name, value in settings.items():
        setattr(tournament, name, value)
    check_fields(tournament, "format")
    same_format = before["format"] == tournament.format
    tournament.options = _options(tournament, before["options"] if same_format else {}, settings.get("options", {}))
    tournament.tiebreaks = list(tournament.tiebreaks) if tournament.rules.default_tiebreaks else []
    tournament.name, tournament.venue = tidy(tournament.name), tidy(tournament.venue)
    tournament.variant = variant_name(tournament.variant)
    return {name for name in names if getattr(tournament, name) != before[name]}


def _options(tournament: Tournament, old: Mapping[str, Any], given: Mapping[str, Any]) -> dict[str, Any]:
    own = [option.name for option in tournament.rules.options]
    defaults = {name: option.default for name, option in OPTIONS.items()}
    for name, value in given.items():
        if name not in own and value not in (None, defaults.get(name)):
            message = _("“%(option)s” is not an option of the format “%(format)s”.")
            raise BadInput("invalid", message % {"option": name, "format": say(tournament.rules.label)}, field=name)
    merged = {**old, **given}
    return {name: merged[name] for name in own if merged.get(name) is not None}


def _check(tournament: Tournament) -> None:
    check_fields(tournament, *ALWAYS_OPEN, "seeding")
    check_best_of(tournament.best_of)
    for problem in tournament.rules.option_problems(tournament.options):
        raise BadInput("invalid", problem.sentence, field=problem.option)
    if len(TIEBREAKS.keys() & tournament.tiebreaks) != len(tournament.tiebreaks):
        message = _("Give each tiebreak at most once, out of: %(names)s.") % {"names": ", ".join(TIEBREAKS)}
        raise BadInput("invalid", message, field="tiebreaks")
    if (tournament.claim_minutes or 0) > MOST_CLAIM_MINUTES:
        raise BadInput("invalid", _("The time to answer a reported result is at most a year."), field="claim_minutes")


def _set_rounds(tournament: Tournament, times: Times, deadlines: Times) -> None:
    rounds = [
        Round(tournament=tournament, number=number, opens_at=opens_at, deadline=deadline)
        for number, (opens_at, deadline) in enumerate(zip_longest(times, deadlines), start=1)
        if opens_at or deadline
    ]
    if rounds and rounds[-1].number > MOST_ROUNDS:
        message = _("Times can be given for up to %(most)s rounds.") % {"most": MOST_ROUNDS}
        raise BadInput("invalid", message, field="round_times")
    opening = [(each.number, each.opens_at) for each in rounds if each.opens_at]
    for (earlier, first), (later, second) in pairwise(opening):
        if second < first:
            message = _("Round %(later)s would open before round %(earlier)s.") % {"later": later, "earlier": earlier}
            raise BadInput("invalid", message, field="round_times")
    for each in rounds:
        if each.opens_at and each.deadline and each.deadline <= each.opens_at:
            message = _("The deadline of round %(number)s must come after it opens.") % {"number": each.number}
            raise BadInput("invalid", message, field="round_deadlines")
    tournament.rounds.all().delete()
    Round.objects.bulk_create(rounds)


def _retime_claims(tournament: Tournament) -> None:
    minutes = tournament.claim_minutes
    Claim.objects.filter(standing=True, match__fixture__tournament=tournament).update(
        official_at=None if minutes is None else F("created_at") + timedelta(minutes=minutes)
    )
