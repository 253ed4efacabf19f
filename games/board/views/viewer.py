"""The game viewer, as context for `board/viewer.html`."""

from typing import Any

from django.http import HttpRequest

from games.analysis.review import TurningPoint
from games.board.views.frames import add_lesson, game_frames
from games.board.views.side_lines import add_side_lines
from games.board.wording import Names
from games.notation import GameRecord, Verdict
from games.notation.record import row_of
from games.rules import Side

# The viewer fetches the positions this near the one it opens on; a step beyond them follows its link.
_PLIES_AT_HAND = 80


def viewer_context(
    request: HttpRequest, record: GameRecord, verdict: Verdict, names: Names, review: dict[str, Any] | None
) -> dict[str, Any]:
    """`review` is as a game stores it."""
    played = game_frames(verdict, names, record)
    lessons = [add_lesson(played, TurningPoint(**point), names) for point in review["points"]] if review else []
    side_lines = add_side_lines(played, record, verdict, names)
    frames = [*played, *side_lines, *(frame for lesson in lessons for frame in lesson.line)]
    asked = "&".join(f"{key}={request.GET[key]}" for key in ("ply", "line", "step") if key in request.GET)
    current = next((frame for frame in frames if frame.query == asked), played[-1])
    return {
        "current": current,
        "frames": [frame for frame in frames if abs(frame.ply - current.ply) <= _PLIES_AT_HAND],
        "played": played[1:],
        "last": played[-1],
        "lessons": lessons,
        "review": review,
        "first_searched_row": review and row_of(review["first_ply"]),
        "sides": list(Side),
        "ranges": "ranges" in request.GET,
        "connections": "connections" in request.GET,
        "shown": "".join(f"&{layer}=1" for layer in ("ranges", "connections") if layer in request.GET),
    }
