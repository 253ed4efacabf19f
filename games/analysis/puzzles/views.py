"""The list of puzzles, a puzzle to solve, and a sheet of them for a class."""

from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.http import urlencode
from django.views.decorators.http import require_safe

from games.analysis.forms import PuzzleForm
from games.analysis.puzzles.queries import listed_puzzles, puzzles_in_force, without_spoilers
from games.analysis.puzzles.solving import best_defence, solved_line
from games.base.paging import asked_number, page_of
from games.models import Puzzle

PUZZLES_A_PAGE = 12
# A published copy has the newest, with only their diagrams and answers.
MOST_IN_A_COPY = 120


@require_safe
def puzzle_list(request: HttpRequest) -> HttpResponse:
    context = _listing(request)
    return render(request, "puzzles/list.html", context, status=400 if context["form"].errors else 200)


@require_safe
def puzzle_sheet(request: HttpRequest) -> HttpResponse:
    context = _listing(request)
    if context["form"].errors:
        return puzzle_list(request)
    answers = [(solved_line(each.start, each.solutions[0]), each.solutions[1:]) for each in context["page"].rows]
    return render(request, "puzzles/sheet.html", context | {"answers": answers})


@require_safe
def puzzle_page(request: HttpRequest, pk: int) -> HttpResponse:
    """The page carries the reply to every first turn, so solving needs no network."""
    puzzle = get_object_or_404(puzzles_in_force().select_related("game__match__first", "game__match__second"), pk=pk)
    form, start = PuzzleForm(request.GET), puzzle.start
    tried = start.successors() if puzzle.wins_in == 2 and not _is_for_copy(request) else ()
    replies = {str(turn): str(best_defence(after) or "") for turn, after in tried}
    context = {
        "puzzle": puzzle,
        "mover": puzzle.game.match.players[not puzzle.first_to_play],
        "line": solved_line(start, puzzle.solutions[0]),
        "facts": {"position": puzzle.position, "solutions": puzzle.solutions, "replies": replies},
        "following": _chosen(request, form).filter(pk__lt=pk).first() if form.is_valid() else None,
        "query": _query(form),
    }
    return render(request, "puzzles/puzzle.html", context)


def _listing(request: HttpRequest) -> dict[str, Any]:
    form = PuzzleForm(request.GET)
    if not form.is_valid():
        return {"form": form}
    page = page_of(_chosen(request, form), asked_number(request, "page"), PUZZLES_A_PAGE)
    return {"form": form, "page": page, "query": _query(form), "page_query": _query(form, page.number)}


def _chosen(request: HttpRequest, form: PuzzleForm) -> QuerySet[Puzzle]:
    puzzles = without_spoilers(listed_puzzles(**form.cleaned_data))
    if _is_for_copy(request):
        return puzzles.filter(pk__in=list(puzzles.values_list("pk", flat=True)[:MOST_IN_A_COPY]))
    return puzzles


def _is_for_copy(request: HttpRequest) -> bool:
    return hasattr(request, "is_for_copy")


def _query(form: PuzzleForm, page: int = 1) -> str:
    """What a link adds to keep the reader's choice."""
    chosen = {name: form.data[name] for name in form.changed_data if name not in form.errors}
    query = urlencode(chosen | ({"page": page} if page > 1 else {}))
    return query and f"?{query}"
