"""A tournament's times, for a phone's calendar."""

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe
from icalendar import Calendar, Event

from games.addresses import public_url
from tournaments.models import Tournament

# Nobody says when play ends, and a calendar needs a length to draw.
SITTING = timedelta(hours=2)


class Appointment(NamedTuple):
    key: str
    title: str
    start: datetime
    length: timedelta


@require_safe
def download(request: HttpRequest, pk: int) -> HttpResponse:
    tournament = get_object_or_404(Tournament, pk=pk)
    url = public_url(request, tournament.get_absolute_url())
    calendar = Calendar()
    calendar.add("prodid", "-//Atara Club//Tournament calendar//EN")
    calendar.add("version", "2.0")
    calendar.add("x-wr-calname", tournament.name)
    for appointment in _appointments(tournament):
        calendar.add_component(_event(tournament, appointment, url))
    disposition = content_disposition_header(True, f"{slugify(tournament.name) or tournament.pk}.ics")
    return HttpResponse(
        calendar.to_ical(), content_type="text/calendar; charset=utf-8", headers={"Content-Disposition": disposition}
    )


def _appointments(tournament: Tournament) -> Iterator[Appointment]:
    rounds = list(tournament.rounds.all())
    start = tournament.starts_at or tournament.started_at
    if start and all(each.opens_at != start for each in rounds):
        yield Appointment("start", tournament.name, start, SITTING)
    for each in rounds:
        names = {"tournament": tournament.name, "number": each.number}
        if each.opens_at:
            later = [other.opens_at for other in rounds if other.opens_at and other.opens_at > each.opens_at]
            length = min([SITTING, *(opening - each.opens_at for opening in later)])
            title = _("%(tournament)s: round %(number)s") % names
            yield Appointment(f"round-{each.number}", title, each.opens_at, length)
        if each.deadline:
            title = _("%(tournament)s: deadline of round %(number)s") % names
            yield Appointment(f"deadline-{each.number}", title, each.deadline, timedelta())


def _event(tournament: Tournament, appointment: Appointment, url: str) -> Event:
    """Its id never changes, so that downloading again moves an appointment instead of doubling it."""
    start = appointment.start.astimezone(UTC)
    event = Event()
    event.add("uid", f"{tournament.created_at.timestamp():.0f}-{tournament.pk}-{appointment.key}@atara-club")
    event.add("dtstamp", timezone.now())
    event.add("dtstart", start)
    if appointment.length:
        event.add("dtend", start + appointment.length)
    event.add("summary", appointment.title)
    event.add("description", f"{tournament.description}\n\n{url}".strip())
    event.add("url", url)
    event.add("status", "CANCELLED" if tournament.status == Tournament.Status.CANCELLED else "CONFIRMED")
    if tournament.venue:
        event.add("location", tournament.venue)
    return event
