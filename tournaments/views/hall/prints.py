"""Sheets of A4 for the wall and the tables."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from games.addresses import public_url
from games.qr import qr_svg
from games.rules import Position, Variant
from tournaments.formats.event import MAIN
from tournaments.models import Tournament
from tournaments.views.hall.pieces import bracket_pieces, named_tables
from tournaments.views.hall.seats import seating
from tournaments.views.public.event import event_context
from tournaments.views.public.paging import asked_number

SHEETS = {
    "tables": _("Pairings by table"),
    "names": _("Pairings by name"),
    "slips": _("Result slips"),
    "scoresheets": _("Blank scoresheets"),
    "standings": _("Standings"),
    "bracket": _("Bracket"),
}
# As many as print.css has room for.
BRACKET_TALL, BRACKET_WIDE = 16, 5
SCORESHEET_COLUMNS = (range(1, 21), range(21, 41), range(41, 61))


def sheets_of(tournament: Tournament) -> dict[str, Any]:
    """The sheets worth offering: a format with no bracket stage has no bracket to print."""
    has_bracket = tournament.rules.stage_kind(MAIN) == "bracket"
    return {sheet: name for sheet, name in SHEETS.items() if has_bracket or sheet != "bracket"}


@require_safe
def print_sheet(request: HttpRequest, pk: int, sheet: str) -> HttpResponse:
    tournament = get_object_or_404(Tournament, pk=pk)
    if sheet not in SHEETS:
        raise Http404
    context = {
        "tournament": tournament,
        "sheet": sheet,
        "title": SHEETS[sheet],
        "sheets": sheets_of(tournament),
        "qr": qr_svg(public_url(request, tournament.get_absolute_url())),
    }
    return render(request, f"hall/sheets/{sheet}.html", context | _content(request, tournament, sheet))


def _content(request: HttpRequest, tournament: Tournament, sheet: str) -> dict[str, Any]:
    if sheet == "scoresheets":
        return {"position": Position.start(Variant.parse(tournament.variant)), "columns": SCORESHEET_COLUMNS}
    if sheet == "standings":
        return {"tables": named_tables(event_context(tournament))}
    if sheet == "bracket":
        return {"pieces": bracket_pieces(event_context(tournament)["stages"], tall=BRACKET_TALL, wide=BRACKET_WIDE)}
    now = seating(tournament, asked_number(request, "round"))
    if sheet != "slips" or now is None:
        return {"seating": now}
    # Until its round opens a table has no match, and its slip leads to the tournament's page.
    slips = [
        (table, qr_svg(public_url(request, (table.match or tournament).get_absolute_url()))) for table in now.unplayed
    ]
    return {"seating": now, "slips": slips}
