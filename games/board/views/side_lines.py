"""The viewer's frames for a game's marks and variations."""

from collections.abc import Iterator
from itertools import count

from django.utils.translation import gettext as _

from games.board.views.frames import Frame, chain
from games.board.wording import Names
from games.notation import GameRecord, Verdict
from games.notation.referee import variations_of
from games.notation.variations import Step


def add_side_lines(played: list[Frame], record: GameRecord, verdict: Verdict, names: Names) -> list[Frame]:
    """Hang each variation on the frame of the turn that it replaces. Returns the new frames."""
    numbers = count(1)

    def branch(steps: list[Step], instead_of: Frame) -> Iterator[Frame]:
        line: list[Frame] = []
        query = f"ply={instead_of.ply}&line={next(numbers)}"
        for number, step in enumerate(steps, 1):
            side = step.before.to_play
            heading = _("Variation: %(name)s") % {"name": names[side]}
            frame = Frame(
                instead_of.ply, f"{query}&step={number}", step.after, heading, step.turn, str(step.turn), side
            )
            frame.mark, frame.comments, frame.side_line = step.mark, step.comments, line
            line.append(frame)
        chain(line)
        line[0].previous = instead_of.previous
        instead_of.variations.append(line)
        for step, frame in zip(steps, line, strict=True):
            yield frame
            for inner in step.variations:
                yield from branch(inner, frame)

    for ply, mark in record.marks.items():
        if ply <= verdict.plies:
            played[ply].mark = mark
    lines = [each for each in variations_of(record, verdict) if each.steps and each.ply < len(played)]
    return [frame for each in lines for frame in branch(each.steps, played[each.ply])]
