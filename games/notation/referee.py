"""Replay a record against the rules."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

from games.notation.ending import ending, result_fault, written_result
from games.notation.opening import starting_position
from games.notation.record import Fault, GameRecord
from games.notation.tokens import read_turn
from games.notation.variations import BadLine, Step, read_line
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


class Variation(NamedTuple):
    """One that has a `problem` has no `steps`."""

    ply: int
    text: str
    steps: list[Step]
    problem: Sentence | None


def replay(game: GameRecord, variant: Variant | None = None) -> Verdict:
    """Judge a record. `variant` is the board to use if the record names none."""
    start, fault = starting_position(game, variant or DEFAULT_VARIANT)
    fault = game.reading_fault or fault
    position, turns, fault = (start, [], fault) if fault else _play(game, start)
    if not fault:
        outcome = position.outcome
        if not (fault := result_fault(game, outcome)):
            result, termination, warnings = ending(game, outcome)
            verdict = Verdict(start, position, turns, result, termination, game.warnings + warnings, None)
            if game.variations:
                verdict.warnings.extend(each.problem for each in variations_of(game, verdict) if each.problem)
            return verdict
    if fault.ply:
        fault = replace(fault, side=start.to_play if fault.ply % 2 else start.to_play.rival)
    return Verdict(start, position, turns, written_result(game), None, list(game.warnings), fault)


def variations_of(game: GameRecord, verdict: Verdict) -> Iterator[Variation]:
    positions = list(accumulate(verdict.turns, Position.play, initial=verdict.start)) if game.variations else []
    for ply, text in game.variations:
        try:
            if 0 < ply <= len(positions):
                yield Variation(ply, text, read_line(text, positions[ply - 1], ply), None)
            else:
                yield Variation(ply, text, [], Sentence("A variation that follows no turn was kept as a comment."))
        except BadLine as error:
            problem = Sentence(
                "A variation breaks the rules, and was kept as a comment. %(fault)s", fault=error.sentence
            )
            yield Variation(ply, text, [], problem)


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
