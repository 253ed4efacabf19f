"""Replay a record against the rules."""

from typing import NamedTuple

from games.notation.ending import ending, result_fault, written_result
from games.notation.opening import starting_position
from games.notation.record import Fault, GameRecord
from games.notation.tokens import read_turn
from games.rules import DEFAULT_VARIANT, Position, Rotation, Side, Turn, Variant
from games.rules.faults import why_illegal
from games.rules.turns import unreadable
from games.sentence import Sentence

WINNERS = {"1-0": Side.RED, "0-1": Side.GREEN}


class Verdict(NamedTuple):
    """`turns` are the legal ones from `start` to `position`. A faulty game's `result` is the written one."""

    start: Position
    position: Position
    turns: list[Turn]
    result: str
    termination: str | None
    warnings: list[Sentence]
    fault: Fault | None

    @property
    def valid(self) -> bool:
        return self.fault is None

    @property
    def plies(self) -> int:
        return len(self.turns)

    @property
    def winner(self) -> Side | None:
        return WINNERS.get(self.result)


def replay(game: GameRecord, variant: Variant | None = None) -> Verdict:
    """Judge a record. `variant` is the board to use if the record names none."""
    start, fault = starting_position(game, variant or DEFAULT_VARIANT)
    fault = game.reading_fault or fault
    position, turns, fault = (start, [], fault) if fault else _play(game, start)
    if not fault:
        outcome = position.outcome
        if not (fault := result_fault(game, outcome)):
            result, termination, warnings = ending(game, outcome)
            return Verdict(start, position, turns, result, termination, game.warnings + warnings, None)
    return Verdict(start, position, turns, written_result(game), None, list(game.warnings), fault)


def _play(game: GameRecord, position: Position) -> tuple[Position, list[Turn], Fault | None]:
    turns: list[Turn] = []
    for turn in map(read_turn, game.written_turns):
        if turn is None or (following := position.after(turn)) is None:
            error = why_illegal(position, turn) if turn else unreadable(game.written_turns[len(turns)])
            offset = game.turn_offset(len(turns) + 1)
            return position, turns, game.fault(error.code, len(turns) + 1, offset, error.sentence, error.cells)
        turns.append(position.canonical(turn) if type(turn) is Rotation else turn)
        position = following
    return position, turns, None
