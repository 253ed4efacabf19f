"""The page for the hall's projector: a few slides, each readable from the far wall."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.addresses import public_url
from games.models import Player
from games.qr import qr_svg
from games.queries import revision
from games.views.live import unchanged
from tournaments import queries
from tournaments.models import Tournament
from tournaments.views.hall.pieces import bracket_pieces, evenly, named_tables
from tournaments.views.hall.seats import seating
from tournaments.views.public.event import event_context

# As many as projector.css has room for.
SEATS, STANDINGS, ENTRANTS = 14, 20, 30
BRACKET_TALL, BRACKET_WIDE = 8, 4


class Slide(NamedTuple):
    kind: str
    title: str
    content: Any
    part: int = 1
    parts: int = 1

    @property
    def template(self) -> str:
        return f"hall/slides/{self.kind}.html"


@require_safe
def projector(request: HttpRequest, pk: int) -> HttpResponse:
    version = revision()
    if response := unchanged(request, version):
        return response
    tournament = get_object_or_404(Tournament.objects.select_related("champion"), pk=pk)
    address = public_url(request, tournament.get_absolute_url())
    context = {
        "tournament": tournament,
        "version": version,
        "slides": list(_slides(tournament)) or [Slide("notice", "", tournament.get_status_display())],
        "address": urlsplit(address),
        "qr": qr_svg(address),
    }
    return render(request, "hall/screen.html" if "v" in request.GET else "hall/projector.html", context)


def _slides(tournament: Tournament) -> Iterator[Slide]:
    status = tournament.status
    if status == Tournament.Status.CANCELLED:
        yield Slide("notice", "", _("This tournament has been cancelled."))
    elif status == Tournament.Status.REGISTRATION:
        field = Player.objects.filter(entries__in=queries.field_of(tournament)).alphabetical()
        title = _("Checked in") if tournament.check_in else _("Players")
        yield from _numbered("entrants", title, evenly(list(field), ENTRANTS))
    elif tournament.champion:
        yield Slide("notice", _("Champion"), tournament.champion.public_name)
    elif status == Tournament.Status.RUNNING and (now := seating(tournament)) and now.unplayed:
        yield from _numbered("seats", now.name, evenly(now.seats, SEATS))
    event = event_context(tournament)
    for name, table in named_tables(event):
        begun = any(row.standing.wins or row.standing.draws or row.standing.losses for row in table.rows)
        if (table.tiebreaks and begun) or status == Tournament.Status.FINISHED:
            yield from _numbered("standings", name or _("Standings"), evenly(table.rows, STANDINGS))
    pieces = bracket_pieces(event["stages"], tall=BRACKET_TALL, wide=BRACKET_WIDE, in_play=True)
    pieces = [piece for piece in pieces if piece.has_players]
    for part, piece in enumerate(pieces, start=1):
        yield Slide("bracket", piece.name, piece, part, len(pieces))


def _numbered(kind: str, title: str, pieces: Sequence[object]) -> list[Slide]:
    return [Slide(kind, title, piece, part, len(pieces)) for part, piece in enumerate(pieces, start=1)]
