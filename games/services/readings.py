"""Reading a submitted text against a match: which game is which, who had which colour, and what is new."""

import hashlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from itertools import count, islice
from typing import Any, Literal

from django.utils.translation import gettext as _

from games.models import Club, Game, Match, Player
from games.names import loose_key, name_key
from games.notation import GameRecord, Verdict, movetext, read_games, replay, suggest, verdict_json
from games.notation.limits import MAX_RECORD_BYTES
from games.refusals import BadInput, TooLarge
from games.rules import Variant
from games.score import MAX_GAMES, game_number
from games.sentence import Sentence
from games.services.placings import Placing


@dataclass(frozen=True)
class Reading:
    """One game of a submission. It is `new`, a `resend` of a stored game, or one that `differs` from it."""

    record: GameRecord
    verdict: Verdict
    game: Game
    standing: Literal["new", "resend", "differs"] = "new"

    @property
    def warnings(self) -> list[Sentence]:
        warnings = list(self.verdict.warnings)
        if self.standing == "resend":
            warnings.append(Sentence("These are the turns of game %(number)s again.", number=self.game.number))
        if self.game.variant != self.game.match.variant:
            sentence = Sentence(
                "This game was played on a %(played)s board, and the match is set for %(expected)s.",
                played=self.game.variant,
                expected=self.game.match.variant,
            )
            warnings.append(sentence)
        return warnings


class FaultyRecord(BadInput):
    """Carries the reading that is at fault."""

    def __init__(self, reading: Reading) -> None:
        assert reading.verdict.fault
        self.reading = reading
        super().__init__(reading.verdict.fault.code, reading.verdict.fault.sentence, field="record")

    def report(self) -> dict[str, Any]:
        """The fields of `validate --json`. It searches for suggestions, so call it with no lock held."""
        suggestions = suggest(self.reading.record, Variant.parse(self.reading.game.match.variant))
        return verdict_json(self.reading.verdict, suggestions, _)


def read_records(content: str | bytes) -> list[GameRecord]:
    size = len(content if isinstance(content, bytes) else content.encode(errors="replace"))
    if size > MAX_RECORD_BYTES:
        message = _("This text is %(size)s kB long. A match's records may take up to %(most)s kB.")
        raise TooLarge(
            "too-large", message % {"size": -(-size // 1000), "most": MAX_RECORD_BYTES // 1000}, field="record"
        )
    records = list(islice(read_games(content, day_first=Club.current().day_first), MAX_GAMES + 1))
    if not records:
        raise BadInput("no-game", _("No game was found in this text."), field="record")
    return records


def read_for_match(
    match: Match, records: list[GameRecord], *, placings: Mapping[int, Placing] | None = None
) -> list[Reading]:
    """Stores nothing. `placings` go by each game's place in the text, from 0."""
    games = {game.number: game for game in match.games.current()}
    chosen = [(placings or {}).get(index, Placing()) for index in range(len(records))]
    tagged = [placing.number or _tagged_number(record) for record, placing in zip(records, chosen, strict=True)]
    readings: list[Reading] = []
    for index, (record, given, placing) in enumerate(zip(records, tagged, chosen, strict=True)):
        verdict = replay(record, Variant.parse(match.variant))
        game = _unplaced_game(match, record, verdict)
        named = _first_is_red(match, record, index) if placing.first_is_red is None else placing.first_is_red
        twins = (
            n for n, old in games.items() if old.turns_digest == game.turns_digest and named in (None, old.first_is_red)
        )
        game.number = given or next(twins, 0) or next(n for n in count(1) if n not in games and n not in tagged)
        if game.number > MAX_GAMES:
            raise BadInput("invalid", Sentence("A match has from 0 to %(most)s games.", most=MAX_GAMES), field="record")
        old = games.get(game.number)
        usual = old.first_is_red if old and old.turns_digest == game.turns_digest else game.number % 2 == 1
        game.first_is_red = usual if named is None else named
        reading = Reading(record, verdict, game)
        if old:
            reading = replace(reading, standing="resend" if _facts(old) == _facts(game) else "differs")
        if reading.standing == "differs" and any(each.game.number == game.number for each in readings):
            message = _("The text holds two different games numbered %(number)s.") % {"number": game.number}
            raise BadInput("invalid", message, field="record")
        games[game.number] = game
        readings.append(reading)
    return readings


def turns_digest(record: GameRecord, verdict: Verdict) -> str:
    return hashlib.sha256(movetext(record, verdict).encode(errors="replace")).hexdigest()


def _unplaced_game(match: Match, record: GameRecord, verdict: Verdict) -> Game:
    return Game(
        match=match,
        result=verdict.result,
        termination=verdict.termination or "",
        valid=verdict.valid,
        plies=verdict.plies,
        variant=str(verdict.start.variant),
        turns_digest=turns_digest(record, verdict),
    )


def _facts(game: Game) -> tuple[object, ...]:
    return game.turns_digest, game.first_is_red, game.result, game.valid


def _tagged_number(record: GameRecord) -> int | None:
    text = record.tag("Game")
    number = game_number(text)
    if text and number is None:
        message = _("The Game tag must be a number from 1 to %(most)s, not “%(text)s”.")
        raise BadInput("invalid", message % {"most": MAX_GAMES, "text": text[:40]}, field="record")
    return number


def _first_is_red(match: Match, record: GameRecord, index: int) -> bool | None:
    """What the name tags say; None if there are none, or if they fit both ways round."""
    red, green = record.tag("Red"), record.tag("Green")
    if not (red or green):
        return None
    first, second = map(_names_of, match.players)
    # The closer reading first, so that José María and María José can play each other.
    for key in (name_key, loose_key):
        as_listed = _fits(red, first, key) and _fits(green, second, key)
        swapped = _fits(red, second, key) and _fits(green, first, key)
        if as_listed or swapped:
            return None if as_listed and swapped else as_listed
    message = _("The record is of %(red)s against %(green)s, but this match is between %(first)s and %(second)s.")
    values = {"red": red[:100] or "?", "green": green[:100] or "?", "first": match.first, "second": match.second}
    raise BadInput("wrong-players", message % values, field="record", index=index)


def _names_of(player: Player) -> list[str]:
    duplicates = Player.objects.filter(merged_into=player).values_list("name", flat=True)
    return [player.name, player.public_name, *duplicates]


def _fits(tag: str, names: list[str], key: Callable[[str], str]) -> bool:
    return not tag or key(tag) in map(key, names)
