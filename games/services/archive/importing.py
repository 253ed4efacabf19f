"""Storing an archive, one match to a transaction, so that it can stop anywhere and be repeated."""

import time
from collections.abc import Hashable
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from datetime import time as time_of_day
from functools import partial

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.actors import Actor, require_organiser
from games.models import Club, Match, Player, Submission
from games.notation.limits import MAX_UPLOAD_BYTES
from games.queries import find_player
from games.refusals import Refusal, TooLarge
from games.services.archive.plans import ArchiveOptions, ArchivePlan, PlannedMatch, plan_archive
from games.services.archive.recognition import Name
from games.services.matches import start_friendly
from games.services.placings import Placing
from games.services.players import add_player
from games.services.receipts import once
from games.services.records import import_games
from games.services.results import report_result

KEPT_UNUSED = timedelta(days=1)
# SQLite keeps no queue of writers: one that waits looks again every tenth of a second, and must find the way clear.
_WRITING_SECONDS, _PAUSE_SECONDS = 0.4, 0.11


@dataclass
class Progress:
    matches: int = 0
    games: int = 0
    remaining: int = 0
    refused: list[tuple[PlannedMatch, str]] = field(default_factory=list)


def store_archive(*, content: bytes, by: Actor) -> Submission:
    """Keep an upload while the organiser looks it over. It changes nothing that anybody sees."""
    require_organiser(by)
    if len(content) > MAX_UPLOAD_BYTES:
        message = _("An archive may take up to %(most)s MB. Split the file in parts.")
        raise TooLarge("too-large", message % {"most": MAX_UPLOAD_BYTES // 1_000_000}, field="file")
    plan_archive(content, ArchiveOptions())
    _unused().filter(created_at__lt=timezone.now() - KEPT_UNUSED).delete()
    same = Submission.objects.filter(by_user=by.user, by_player=None, content=content).first()
    return same or Submission.objects.create(content=content, **by.authorship)


def forget_if_unused(*, submission: Submission) -> None:
    _unused().filter(pk=submission.pk).delete()


def import_matches(*, plan: ArchivePlan, submission: Submission, by: Actor, seconds: float | None = None) -> Progress:
    """Import the planned matches, or as many as there is time for; always at least one."""
    require_organiser(by)
    progress = Progress(remaining=len(plan.matches))
    began = rested = time.monotonic()
    for planned in plan.matches:
        store = partial(_import_match, planned, plan.options, submission, by)
        try:
            once(key=f"archive {submission.pk} game {_place(planned)}", request="", by=by, make=store)
        except Refusal as refusal:
            progress.refused.append((planned, refusal.message))
        else:
            progress.matches += 1
            progress.games += len(planned.games)
        progress.remaining -= 1
        if seconds is not None and progress.matches and time.monotonic() - began > seconds:
            break
        if time.monotonic() - rested > _WRITING_SECONDS:
            time.sleep(_PAUSE_SECONDS)
            rested = time.monotonic()
    return progress


def _unused() -> QuerySet[Submission]:
    return Submission.objects.filter(games=None).only("pk")


def _place(planned: PlannedMatch) -> str:
    record = planned.games[0].record
    return f"{record.line}:{record.column}"


@transaction.atomic
def _import_match(planned: PlannedMatch, options: ArchiveOptions, submission: Submission, by: Actor) -> int:
    players = {side: _player(side, submission, by) for side in planned.group.sides}
    first, second = players.values()
    noon = datetime.combine(planned.day, time_of_day(12), Club.current().zone)
    match = planned.home or start_friendly(
        first=first,
        second=second,
        by=by,
        played_at=min(noon, timezone.now()),
        best_of=planned.best_of,
        rated=options.rated,
        variant=str(planned.games[0].verdict.start.variant),
    )
    records = [
        replace(game.record, tags={**game.record.tags, "Variant": str(game.verdict.start.variant)})
        for game in planned.games
    ]
    placings = [Placing(game.number, players[game.sides[0]].pk == match.first_id) for game in planned.games]
    import_games(match=match, records=records, submission=submission, by=by, placings=dict(enumerate(placings)))
    undecided = Match.objects.filter(pk=match.pk, host=Match.FRIENDLY, status=Match.Status.READY, results=None)
    if (score := planned.score) and undecided.exists():
        wins = score.wins if first.pk == match.first_id else score.wins[::-1]
        report_result(match=match, score=replace(score, wins=wins), by=by)
    return match.pk


def _player(side: Hashable, submission: Submission, by: Actor) -> Player:
    if isinstance(side, Player):
        return find_player(side.pk)
    assert isinstance(side, Name)
    key = f"archive {submission.pk} name {side.number}"
    return find_player(once(key=key, request="", by=by, make=lambda: add_player(name=side.text, by=by).pk))
