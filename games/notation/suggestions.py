"""Repairs for a faulty record: which one slip, put right, would let the rest replay."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from games.notation.ending import result_fault
from games.notation.likeness import SLIP, distance, slips
from games.notation.reader import read_games
from games.notation.record import GameRecord, row_of
from games.notation.referee import WINNERS, Verdict, replay
from games.notation.slips import Slip, missing_signs, repaired
from games.notation.tokens import read_turn
from games.rules import Position, Side, Turn, Variant
from games.sentence import Sentence

# Work is counted in turns tried, not in time, so that a record always gets the same suggestions.
WORK_LIMIT = 60_000
_WORK_TO_WEIGH = 40
# A turn that does not repair the whole record is worth showing only if it is this like the written one.
_LIKE_ENOUGH = 2.0
# Many turns would fill a gap for a moment, so one that leaves another fault must get this far past the first.
_PLIES_TO_CONVINCE = 4
_DISTANCES = {Slip.WRITTEN_TWICE: 0.5, Slip.SWAPPED: 1.1, Slip.ROWS_SWAPPED: 1.2, Slip.LEFT_OUT: _LIKE_ENOUGH}


@dataclass(frozen=True, slots=True)
class Suggestion:
    """`complete` if the whole record then replays, to `result`. `text` is the record with the slip put right."""

    ply: int
    turn: str
    complete: bool
    result: str
    text: str
    side: Side
    kind: Slip = Slip.MISWRITTEN

    def describe(self, red: str | None = None, green: str | None = None) -> Sentence:
        """The suggestion in words, with the winner by name if it is known."""
        guess = self._guess()
        if not self.complete:
            return Sentence("%(guess)s; the record then has another fault.", guess=guess)
        if self.result not in WINNERS:
            return Sentence("%(guess)s; the rest then replays.", guess=guess)
        side = WINNERS[self.result]
        winner = (red if side is Side.RED else green) or side.label
        return Sentence("%(guess)s; the rest then replays, and %(winner)s wins.", guess=guess, winner=winner)

    def _guess(self) -> Sentence:
        values = {"row": row_of(self.ply), "side": self.side.label, "turn": self.turn}
        return {
            Slip.MISWRITTEN: Sentence("In row %(row)s, %(side)s may have played %(turn)s", **values),
            Slip.LEFT_OUT: Sentence("In row %(row)s, a turn may be missing: %(turn)s by %(side)s", **values),
            Slip.WRITTEN_TWICE: Sentence("In row %(row)s, %(turn)s may be written a second time", **values),
            Slip.SWAPPED: Sentence("In row %(row)s, %(turn)s may be swapped with the turn before it", **values),
            Slip.ROWS_SWAPPED: Sentence("%(turn)s may belong in row %(row)s, swapped with the turn above it", **values),
            Slip.NO_DASH: Sentence("Slides may lack their dash, as in %(turn)s", **values),
            Slip.NO_DOT: Sentence("Turn numbers may lack their dot, as in “%(turn)s”", **values),
        }[self.kind]


class _Guess(NamedTuple):
    """From `ply` on, `turns` were played in place of so many `written` ones."""

    kind: Slip
    ply: int
    turns: list[Turn | None]
    written: int
    distance: float | None = None


class _Repair(NamedTuple):
    kind: Slip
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
    """The likeliest repairs, best first; none for a valid record or a fault in its tags."""
    verdict = replay(game, variant)
    if not verdict.fault or not verdict.fault.ply:
        return []
    repairs = sorted(_Search(game, verdict, verdict.fault.ply).repairs(), key=lambda repair: repair.rank)
    if repairs and repairs[0].ends_on_board:
        repairs = [repair for repair in repairs if repair.complete]
    found = [_offer(game, verdict.start, each.kind, each.ply, each.turn) for each in repairs[:limit]]
    # A missing sign explains the fault if it is there, and then makes better sense than any other turn.
    for kind, ply, turn, _ in missing_signs(game, verdict.start)[:1]:
        if ply == verdict.fault.ply:
            signed = _offer(game, verdict.start, kind, ply, turn)
            found.insert(0 if signed.complete else sum(each.complete for each in found), signed)
    return found[:limit]


def _offer(game: GameRecord, start: Position, kind: Slip, ply: int, turn: str) -> Suggestion:
    """The repaired text is read afresh, so that what is promised is what accepting it gives."""
    text = repaired(game, start, kind, ply, turn)
    verdict = replay(next(read_games(text)), start.variant)
    side = start.to_play if ply % 2 else start.to_play.rival
    return Suggestion(ply, turn, verdict.valid, verdict.result, text, side, kind)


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
        """Two guesses may come to the same turns, and then the first stands."""
        found = set()
        for guess in self._guesses():
            if self.work > WORK_LIMIT:
                return
            if (repair := self._try(guess)) and (turns := tuple(self._turns_after(guess))) not in found:
                found.add(turns)
                yield repair

    def _guesses(self) -> Iterator[_Guess]:
        """The likeliest first, in case the work runs out: small slips before other turns, and back from the fault."""
        plies = range(self.faulty_ply, 0, -1)
        for ply in plies:
            before = self.positions[ply - 1]
            for turn in slips(self.turns[ply - 1], before.variant):
                yield _Guess(Slip.MISWRITTEN, ply, [before.canonical(turn)], 1, SLIP)
            yield from self._out_of_order(ply)
        for ply in plies:
            for turn in self.positions[ply - 1].legal_turns():
                yield _Guess(Slip.MISWRITTEN, ply, [turn], 1)
                yield _Guess(Slip.LEFT_OUT, ply, [turn], 0, _DISTANCES[Slip.LEFT_OUT])

    def _out_of_order(self, ply: int) -> Iterator[_Guess]:
        turn, *following = self.turns[ply - 1 : ply + 2]
        if turn and turn in self.turns[max(ply - 3, 0) : ply - 1]:
            yield _Guess(Slip.WRITTEN_TWICE, ply, [], 1, _DISTANCES[Slip.WRITTEN_TWICE])
        for apart, (kind, other) in enumerate(zip((Slip.SWAPPED, Slip.ROWS_SWAPPED), following, strict=False)):
            yield _Guess(kind, ply, [other, *following[:apart], turn], apart + 2, _DISTANCES[kind])

    def _turns_after(self, guess: _Guess) -> list[Turn | None]:
        return self.turns[: guess.ply - 1] + guess.turns + self.turns[guess.ply - 1 + guess.written :]

    def _try(self, guess: _Guess) -> _Repair | None:
        game, turns, ply = self.game, self.turns, guess.ply
        position, replayed = self.positions[ply - 1], ply - 1 + guess.written
        self.work += 2
        for turn in guess.turns:
            if not (following := turn and position.after(turn)):
                return None
            position = following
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
        if guess.kind is Slip.LEFT_OUT and not complete and replayed < self.faulty_ply + _PLIES_TO_CONVINCE:
            return None
        shown = guess.turns[0] if guess.turns else turns[ply - 1]
        assert shown
        unlikeness = guess.distance or distance(game.written_turns[ply - 1], shown)
        if not complete and unlikeness > _LIKE_ENOUGH:
            return None
        return _Repair(guess.kind, ply, str(shown), unlikeness, replayed, complete, ends_on_board)
