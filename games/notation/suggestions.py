"""Repairs for a faulty record: which one turn, if it were another, would let the rest replay."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from games.notation.ending import result_fault
from games.notation.likeness import SLIP, distance, slips
from games.notation.reader import read_games
from games.notation.record import GameRecord
from games.notation.referee import WINNERS, Verdict, replay
from games.notation.tokens import read_turn
from games.rules import Position, Side, Turn, Variant
from games.sentence import Sentence

# Work is counted in turns tried, not in time, so that a record always gets the same suggestions.
WORK_LIMIT = 60_000
_WORK_TO_WEIGH = 40
# A turn that does not repair the whole record is worth showing only if it is this like the written one.
_LIKE_ENOUGH = 2.0


@dataclass(frozen=True, slots=True)
class Suggestion:
    """`complete` if the whole record then replays, to `result`. `text` is the record with this turn in place."""

    ply: int
    turn: str
    complete: bool
    result: str
    text: str

    def describe(self, red: str | None = None, green: str | None = None) -> Sentence:
        """The suggestion in words, with the winner by name if it is known."""
        ply, turn = self.ply, self.turn
        if not self.complete:
            return Sentence("Turn %(ply)s may be %(turn)s; the record then has another fault.", ply=ply, turn=turn)
        if self.result not in WINNERS:
            return Sentence("Turn %(ply)s may be %(turn)s; the rest then replays.", ply=ply, turn=turn)
        side = WINNERS[self.result]
        return Sentence(
            "Turn %(ply)s may be %(turn)s; the rest then replays, and %(winner)s wins.",
            ply=ply,
            turn=turn,
            winner=(red if side is Side.RED else green) or side.label,
        )


class _Repair(NamedTuple):
    ply: int
    turn: str
    distance: float
    plies_replayed: int
    complete: bool
    ends_on_board: bool

    @property
    def rank(self) -> tuple[bool, bool, float, int, int]:
        return not self.ends_on_board, not self.complete, self.distance, -self.plies_replayed, -self.ply


def suggest(game: GameRecord, variant: Variant | None = None, limit: int = 3) -> list[Suggestion]:
    """The likeliest one-turn repairs, best first; none for a valid record or a fault in its tags."""
    verdict = replay(game, variant)
    if not verdict.fault or not verdict.fault.ply:
        return []
    repairs = sorted(_Search(game, verdict, verdict.fault.ply).repairs(), key=lambda repair: repair.rank)
    if repairs and repairs[0].ends_on_board:
        repairs = [repair for repair in repairs if repair.complete]
    return [_offer(game, variant, repair) for repair in repairs[:limit]]


def _offer(game: GameRecord, variant: Variant | None, repair: _Repair) -> Suggestion:
    """The repaired text is read afresh, so that what is promised is what accepting it gives."""
    text = game.with_turn(repair.ply, repair.turn)
    verdict = replay(next(read_games(text)), variant)
    return Suggestion(repair.ply, repair.turn, verdict.valid, verdict.result, text)


class _Search:
    def __init__(self, game: GameRecord, verdict: Verdict, faulty_ply: int) -> None:
        self.game = game
        self.faulty_ply = faulty_ply
        # Every turn is legal and the result is at fault. A repair must then reach it, not merely avoid the board's.
        self.result_at_fault = verdict.plies == faulty_ply
        self.turns = [read_turn(text) for text in game.written_turns]
        self.positions = [verdict.start]
        for turn in verdict.turns:
            self.positions.append(self.positions[-1].play(turn))
        self.work = 0

    def repairs(self) -> Iterator[_Repair]:
        tried = set()
        for ply, turn, position, is_slip in self._replacements():
            if self.work > WORK_LIMIT:
                return
            self.work += 2
            if (ply, turn) not in tried and (repair := self._try(ply, turn, position, is_slip)):
                yield repair
            tried.add((ply, turn))

    def _replacements(self) -> Iterator[tuple[int, Turn, Position, bool]]:
        """The likeliest first, in case the work runs out: slips before other turns, and back from the fault."""
        plies = range(self.faulty_ply, 0, -1)
        for ply in plies:
            before = self.positions[ply - 1]
            for turn in slips(self.turns[ply - 1], before.variant):
                if position := before.after(turn):
                    yield ply, before.canonical(turn), position, True
        for ply in plies:
            for turn, position in self.positions[ply - 1].successors():
                yield ply, turn, position, False

    def _try(self, ply: int, turn: Turn, position: Position, is_slip: bool) -> _Repair | None:
        game, turns, replayed = self.game, self.turns, ply
        while replayed < len(turns) and (written := turns[replayed]) and (following := position.after(written)):
            position = following
            replayed += 1
        self.work += replayed - ply
        if replayed < self.faulty_ply:
            return None
        self.work += _WORK_TO_WEIGH
        outcome = position.outcome
        complete = replayed == len(turns) and not result_fault(game, outcome)
        ends_on_board = complete and outcome is not None
        if self.result_at_fault and not ends_on_board:
            return None
        unlikeness = SLIP if is_slip else distance(game.written_turns[ply - 1], turn)
        if not complete and unlikeness > _LIKE_ENOUGH:
            return None
        return _Repair(ply, str(turn), unlikeness, replayed, complete, ends_on_board)
