"""Keeping an archive, and making the rows of its games."""

import re
from collections.abc import Hashable
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.base.actors import Actor, require_organiser
from games.base.refusals import Refusal, TooLarge
from games.matches.services.results import report_result
from games.models import Game, Match, Player, Submission
from games.notation import write_game
from games.notation.encoding import decode
from games.notation.limits import MAX_UPLOAD_BYTES
from games.notation.match_tags import FACT_TAGS
from games.players.queries import find_player
from games.records.archives import Group
from games.records.services.archive.plans import MAX_ARCHIVE_GAMES, PlannedMatch, awaits_result, read_archive, too_many
from games.records.services.storing import import_games
from games.records.services.submitted_games import Placing

KEPT_UNUSED = timedelta(days=1)
_TAG = re.compile(r'^\W*\[ *\w+ +["“«]', re.MULTILINE)
_FIRST_TURN = re.compile(r"^ *1\. ?[a-hN][a-h]?\d+\s", re.MULTILINE)
_RED = re.compile(r"^\[Red ", re.MULTILINE)
_SAMPLE = 20_000


def is_archive(content: bytes) -> bool:
    sample = decode(content[:_SAMPLE])
    return not content.startswith(b"PK") and bool(_TAG.search(sample) or _FIRST_TURN.search(sample))


def store_archive(*, content: bytes, by: Actor) -> Submission:
    """Keep an upload while the organiser looks it over. It changes nothing that anybody sees."""
    require_organiser(by)
    if len(content) > MAX_UPLOAD_BYTES:
        message = _("An archive may take up to %(most)s MB. Split the file in parts.")
        raise TooLarge("too-large", message % {"most": MAX_UPLOAD_BYTES // 1_000_000}, field="file")
    if len(_RED.findall(decode(content))) > MAX_ARCHIVE_GAMES:
        raise too_many()
    read_archive(content[:_SAMPLE] if is_archive(content) else content)
    _unused().filter(created_at__lt=timezone.now() - KEPT_UNUSED).delete()
    same = Submission.objects.filter(by_user=by.user, by_player=None, content=content).first()
    return same or Submission.objects.create(content=content, **by.authorship)


def forget_if_unused(*, submission: Submission) -> None:
    _unused().filter(pk=submission.pk).delete()


def new_games(group: Group, first: Hashable) -> list[Game]:
    """The games of a match that is still to be made, whose first player is `first`. They are not saved."""
    added_when_served = dict.fromkeys(("Red", "Green", *FACT_TAGS))
    return [
        Game(
            number=game.number,
            first_is_red=game.sides[0] == first,
            result=game.verdict.result,
            termination=game.verdict.termination or "",
            valid=game.verdict.valid,
            plies=game.verdict.plies,
            variant=str(game.verdict.start.variant),
            record=write_game(game.record, game.verdict, {**added_when_served, "Game": str(game.number)}),
            turns_digest=game.digest,
        )
        for game in group.games
    ]


def join_match(planned: PlannedMatch, submission: Submission, by: Actor) -> tuple[list[int], list[int]]:
    """Add games to a match that the club has. Returns the ids of the new games and results: none, if refused."""
    match = planned.home
    assert match
    games, results = (list(rows.values_list("pk", flat=True)) for rows in (match.games, match.results))
    with suppress(Refusal), transaction.atomic():
        _join(planned, match, submission, by)
    added = match.games.exclude(pk__in=games), match.results.exclude(pk__in=results)
    return list(added[0].values_list("pk", flat=True)), list(added[1].values_list("pk", flat=True))


def _join(planned: PlannedMatch, match: Match, submission: Submission, by: Actor) -> None:
    first_id = Match.objects.get(pk=match.pk).first_id
    players = [side for side in planned.group.sides if isinstance(side, Player)]
    is_first: dict[Hashable, bool] = {player: find_player(player.pk).pk == first_id for player in players}
    records = [
        replace(game.record, tags={**game.record.tags, "Variant": str(game.verdict.start.variant)})
        for game in planned.games
    ]
    import_games(
        match=match,
        records=records,
        submission=submission,
        by=by,
        placings={place: Placing(game.number, is_first.get(game.sides[0])) for place, game in enumerate(planned.games)},
        may_decide=planned.group.stated is None,
    )
    if (score := planned.score) and awaits_result(Match.objects.get(pk=match.pk)):
        report_result(match=match, score=score if is_first.get(planned.group.sides[0]) else score.swapped(), by=by)


def _unused() -> QuerySet[Submission]:
    return Submission.objects.filter(games=None).only("pk")
