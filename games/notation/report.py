"""A verdict as JSON, the same from the command line and the HTTP API."""

from collections.abc import Callable, Iterable
from typing import Any

from games.notation.referee import Verdict
from games.notation.suggestions import Suggestion


def verdict_json(
    verdict: Verdict, suggestions: Iterable[Suggestion] = (), translate: Callable[[str], str] = str
) -> dict[str, Any]:
    if fault := verdict.fault:
        return {
            "valid": False,
            "code": fault.code,
            "ply": fault.ply,
            "line": fault.line,
            "column": fault.column,
            "message": fault.sentence.render(translate),
            "suggestions": [{"ply": suggestion.ply, "turn": suggestion.turn} for suggestion in suggestions],
        }
    return {
        "valid": True,
        "result": verdict.result,
        "termination": verdict.termination,
        "plies": verdict.plies,
        "position": str(verdict.position),
        "warnings": [warning.render(translate) for warning in verdict.warnings],
    }
