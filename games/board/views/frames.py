"""Every position that the viewer can show: the game's own, its fault, and the winning lines of its turning points."""

from dataclasses import dataclass, field
from itertools import accumulate, pairwise

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.analysis.review import TurningPoint
from games.board.wording import Names, how_it_ended
from games.notation import Fault, GameRecord, Verdict
from games.notation.record import place_on_sheet, row_of
from games.rules import Position, Side, Turn, parse_turn
from games.sentence import Sentence


@dataclass
class Frame:
    """`query` is its address, and `previous` and `next` are those of its neighbours."""

    ply: int
    query: str
    position: Position
    heading: str
    turn: Turn | None = None
    written: str = ""
    side: Side | None = None
    previous: str = ""
    next: str = ""
    ending: str = ""
    fault: Fault | None = None
    comments: list[str] = field(default_factory=list)
    mark: str = ""
    variations: list[list["Frame"]] = field(default_factory=list)
    # In a variation, all its frames.
    side_line: list["Frame"] = field(default_factory=list, repr=False, compare=False)
    lessons: list["Lesson"] = field(default_factory=list)
    # In a winning line, the turning point that it belongs to.
    lesson: "Lesson | None" = None

    @property
    def row(self) -> int:
        return row_of(self.ply)

    @property
    def colour(self) -> str:
        return self.side.name.lower() if self.side else ""


@dataclass
class Lesson:
    point: TurningPoint
    place: Sentence
    title: str
    text: str
    line: list[Frame] = field(default_factory=list)


def game_frames(verdict: Verdict, names: Names, record: GameRecord) -> list[Frame]:
    """One for each ply from 0, and one more for a turn that could not be played."""
    frames = [Frame(0, "ply=0", verdict.start, _("The start"))]
    for ply, turn in enumerate(verdict.turns, 1):
        before = frames[-1].position
        heading = _("Row %(row)s: %(name)s") % {"row": row_of(ply), "name": names[before.to_play]}
        frames.append(Frame(ply, f"ply={ply}", before.play(turn), heading, turn, str(turn), before.to_play))
    if verdict.fault and (ply := verdict.fault.ply) > verdict.plies:
        side, written = verdict.position.to_play, record.written_turns[ply - 1]
        heading = _("Row %(row)s: %(name)s") % {"row": row_of(ply), "name": names[side]}
        frames.append(Frame(ply, f"ply={ply}", verdict.position, heading, None, written, side))
    frames[-1].fault = verdict.fault
    frames[-1].ending = how_it_ended(verdict, names) if verdict.valid else ""
    for ply, comment in record.comments:
        frames[min(ply, len(frames) - 1)].comments.append(comment)
    chain(frames)
    return frames


def add_lesson(frames: list[Frame], point: TurningPoint, names: Names) -> Lesson:
    """Explain a turning point on its frame, with frames for its line."""
    played, mover = frames[point.ply], frames[point.ply - 1].position.to_play
    lesson = Lesson(
        point, place_on_sheet(point.ply, mover), *_explained(point, played.written, names[mover], names[mover.rival])
    )
    root = frames[point.ply - 1] if point.kind == "missed" else played
    turns = [parse_turn(turn) for turn in point.line]
    positions = list(accumulate(turns, Position.play, initial=root.position))
    for step, turn in enumerate(turns, 1):
        side, query = positions[step - 1].to_play, f"ply={point.ply}&line={point.kind}&step={step}"
        heading = _("Winning line: %(name)s") % {"name": names[side]}
        lesson.line.append(Frame(point.ply, query, positions[step], heading, turn, str(turn), side, lesson=lesson))
    chain(lesson.line)
    lesson.line[0].previous = root.query
    lesson.line[-1].ending = _("%(name)s would have won") % {"name": names[root.position.to_play]}
    played.lessons.append(lesson)
    return lesson


def _explained(point: TurningPoint, played: str, mover: str, rival: str) -> tuple[str, str]:
    turns = point.turns_to_win
    if point.kind == "missed":
        title = ngettext("%(mover)s missed a win in %(turns)s turn", "%(mover)s missed a win in %(turns)s turns", turns)
        text = _("%(instead)s would have won by force. %(played)s does not force a win within three turns.")
    else:
        title = ngettext(
            "%(mover)s handed %(rival)s a win in %(turns)s turn",
            "%(mover)s handed %(rival)s a win in %(turns)s turns",
            turns,
        )
        text = _("After %(played)s, %(rival)s can win by force. %(instead)s would have allowed no win in three turns.")
    values = {"mover": mover, "rival": rival, "turns": turns, "played": played, "instead": point.instead}
    return title % values, text % values


def chain(frames: list[Frame]) -> None:
    for earlier, later in pairwise(frames):
        earlier.next, later.previous = later.query, earlier.query
