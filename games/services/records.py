"""Storing the records of a match's games."""

from collections.abc import Mapping
from functools import partial

from django.db import transaction
from django.utils.translation import gettext as _

from games.actors import Actor
from games.models import Game, Match, Result, Submission
from games.notation import GameRecord, write_game
from games.refusals import NotAllowed, WrongState
from games.sentence import Sentence
from games.services.claims import claim
from games.services.history import audit
from games.services.hosts import MatchHost, lock_match
from games.services.matches import append_result, refresh_status
from games.services.placings import Placing
from games.services.previews import Change, rehearse
from games.services.readings import FaultyRecord, Reading, read_for_match, read_records
from games.services.results import watch_match
from games.tally import decided_by


@transaction.atomic
def add_games(
    *,
    match: Match,
    content: str | bytes,
    by: Actor,
    keep: bool = False,
    replace: bool = False,
    placings: Mapping[int, Placing] | None = None,
) -> tuple[Match, list[Reading]]:
    """Store every game of a text, or none. `keep` stores faulty ones flagged; `replace` supersedes stored ones."""
    match, host = lock_match(match, by)
    readings = read_for_match(match, read_records(content), placings=placings)
    for reading in readings:
        fault = reading.verdict.fault
        if fault and (not keep or fault.code == "too-long"):
            raise FaultyRecord(reading)
        _check_replacement(reading, by, replace=replace)
    sent = content if isinstance(content, bytes) else content.encode(errors="surrogatepass")
    _store(match, host, readings, Submission(content=sent, **by.authorship), by)
    return match, readings


def preview_games(*, match: Match, content: str, by: Actor, keep: bool = False, replace: bool = False) -> list[Change]:
    """What `add_games` would change."""
    change = partial(add_games, match=match, content=content, by=by, keep=keep, replace=replace)
    return rehearse(partial(watch_match, match, by), change)


@transaction.atomic
def import_games(
    *,
    match: Match,
    records: list[GameRecord],
    submission: Submission,
    by: Actor,
    placings: Mapping[int, Placing] | None = None,
) -> list[Reading]:
    """As `add_games`, for a match's share of an archive that is already stored."""
    match, host = lock_match(match, by)
    readings = read_for_match(match, records, placings=placings)
    for reading in readings:
        _check_replacement(reading, by, replace=False)
    _store(match, host, readings, submission, by)
    return readings


def _check_replacement(reading: Reading, by: Actor, *, replace: bool) -> None:
    if reading.standing != "differs":
        return
    number, match = reading.game.number, reading.game.match
    if not replace:
        message = _("A different record is already stored for game %(number)s.") % {"number": number}
        raise WrongState("game-exists", message, field="record", number=number)
    own = match.games.current().filter(number=number, submission__by_player=by.player)
    if not by.is_staff and match.result and not own.exists():
        raise NotAllowed("forbidden", _("The result is official, so only an organiser can replace this record."))


def _store(match: Match, host: MatchHost, readings: list[Reading], submission: Submission, by: Actor) -> None:
    fresh = [reading for reading in readings if reading.standing != "resend"]
    if fresh and submission.pk is None:
        submission.save()
    for reading in fresh:
        game = reading.game
        tags = {name: value for name, value in host.record_tags().items() if name not in reading.record.tags}
        game.record = write_game(
            reading.record, reading.verdict, {**tags, "Red": None, "Green": None, "Game": str(game.number)}
        )
        game.submission = submission
        match.games.filter(number=game.number).update(replaced=True)
        game.save()
        audit(by, _stored_sentence(game, reading), topic=host.topic, match=match)
    if not match.result:
        _decide(match, host, readings, by)
    refresh_status(match)


def _decide(match: Match, host: MatchHost, readings: list[Reading], by: Actor) -> None:
    decision = decided_by(list(match.games.current()), match.best_of)
    if decision is None:
        return
    if all(reading.standing == "resend" for reading in readings):
        # A resend counts only as somebody else vouching for the deciding game, and never revives an undone result.
        vouches = any(reading.game.number == decision.last_game for reading in readings)
        has_spoken = not by.is_staff and match.claims.filter(by_player=by.player).exists()
        if not vouches or has_spoken or match.results.exists():
            return
    if by.is_staff:
        append_result(match, decision.score, Result.Source.RECORDS, by, host.topic)
        host.result_changed()
    else:
        claim(match, host, decision.score, by)


def _stored_sentence(game: Game, reading: Reading) -> Sentence:
    values = {"number": game.number, "first": game.match.first, "second": game.match.second}
    if reading.standing == "differs":
        return Sentence("Replaced the record of game %(number)s of %(first)s – %(second)s.", **values)
    return Sentence("Added the record of game %(number)s of %(first)s – %(second)s.", **values)
