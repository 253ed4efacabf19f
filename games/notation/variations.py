"""Lines of play with their marks, comments and variations, which are written in brackets as in PGN."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from games.notation.record import place_on_sheet, row_of
from games.notation.tags import clean
from games.notation.tokens import TOKEN, read_mark, read_turn
from games.rules import Position, Turn
from games.rules.faults import why_illegal
from games.rules.turns import unreadable
from games.sentence import Sentence

_BRACES = str.maketrans("{}", "()")


@dataclass
class Step:
    """Each of its `variations` is played instead of it."""

    ply: int
    before: Position
    turn: Turn
    mark: str = ""
    comments: list[str] = field(default_factory=list)
    variations: list[list["Step"]] = field(default_factory=list)

    @property
    def after(self) -> Position:
        return self.before.play(self.turn)


class BadLine(Exception):
    def __init__(self, ply: int, position: Position, reason: Sentence) -> None:
        self.sentence = Sentence("%(place)s: %(reason)s", place=place_on_sheet(ply, position.to_play), reason=reason)


def read_line(text: str, position: Position, ply: int) -> list[Step]:
    """The turns of a text, of which the first is played from `position` as this `ply`. Raises `BadLine`."""
    steps: list[Step] = []
    waiting: list[str] = []
    for token in TOKEN.finditer(text):
        kind = token.lastgroup
        if kind == "comment":
            (steps[-1].comments if steps else waiting).append(as_comment(token[kind][1:-1]))
        elif kind == "variation" and steps:
            steps[-1].variations.append(read_line(token[kind][1:-1], steps[-1].before, steps[-1].ply))
        elif kind in ("turn", "unreadable", "variation", "broken_tag"):
            steps.append(_step(token, kind, steps[-1].after if steps else position, ply + len(steps)))
            steps[-1].comments, waiting = waiting, []
    return steps


def write_line(steps: list[Step]) -> str:
    return " ".join(_words(steps))


def as_comment(text: str) -> str:
    """On one line, and with nothing that would close its braces."""
    return " ".join(clean(text).translate(_BRACES).split())


def _step(token: re.Match[str], kind: str, position: Position, ply: int) -> Step:
    turn = read_turn(token[kind]) if kind == "turn" else None
    if turn is None or position.after(turn) is None:
        raise BadLine(ply, position, (why_illegal(position, turn) if turn else unreadable(token[kind])).sentence)
    return Step(ply, position, position.canonical(turn), read_mark(token))


def _words(steps: list[Step]) -> Iterator[str]:
    for step in steps:
        if step.ply % 2 or step is steps[0]:
            yield f"{row_of(step.ply)}." if step.ply % 2 else f"{row_of(step.ply)}..."
        yield f"{step.turn}{'#' if step.after.outcome else ''}{step.mark}"
        yield from (f"{{{comment}}}" for comment in step.comments)
        yield from (f"({write_line(line)})" for line in step.variations)
