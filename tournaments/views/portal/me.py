"""A player's own page: what to play, answer or enter next."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import datetime

from django.db.models import F, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.models import Match, Player
from tournaments.models import Entry, Pairing, Round, Tournament
from tournaments.views.portal.own_matches import OwnMatch, matches_of
from tournaments.views.portal.polls import answer_poll, version_for
from tournaments.views.portal.signing import for_players

LATEST_RESULTS = 5


@dataclass
class Wait:
    """Why a player has no match to play in a running tournament. `pairing` is their next, if there is one."""

    entry: Entry
    byes: list[Pairing] = field(default_factory=list)
    pairing: Pairing | None = None
    opens_at: datetime | None = None

    @property
    def is_red(self) -> bool:
        return self.pairing is not None and self.pairing.first_id == self.entry.player_id

    @property
    def rival(self) -> Player | None:
        if self.pairing is None:
            return None
        return self.pairing.second if self.is_red else self.pairing.first


@require_safe
@for_players
def me(request: HttpRequest, player: Player) -> HttpResponse:
    version = version_for(player)
    if answer := answer_poll(request, player, version):
        return answer
    own = matches_of(player)
    in_order = own.order_by(F("pairing__event_round").asc(nulls_last=True), "-id")
    own_matches = [OwnMatch(match, player) for match in in_order.filter(status__in=Match.OPEN)]
    finished = own.filter(status=Match.Status.FINISHED).order_by("-played_at", "-id")[:LATEST_RESULTS]
    now, later = _now_and_later(own_matches)
    context = {
        "version": version,
        "now": now,
        "later": later,
        "waits": _waits(player),
        "events": _events_taking_entries(player),
        "finished": [OwnMatch(match, player) for match in finished],
    }
    return render(request, "portal/me_live.html" if "HX-Request" in request.headers else "portal/me.html", context)


def _now_and_later(own_matches: list[OwnMatch]) -> tuple[list[OwnMatch], list[OwnMatch]]:
    """A round robin opens every round at once. Only each event's next match, and those reported, take a card."""
    now, later, seen = [], [], set()
    for mine in own_matches:
        if mine.match.status == Match.Status.READY and (fixture := getattr(mine.match, "fixture", None)):
            if fixture.tournament_id in seen:
                later.append(mine)
                continue
            seen.add(fixture.tournament_id)
        now.append(mine)
    return sorted(now, key=lambda mine: bool(mine.own_report) - bool(mine.rival_report)), later


def _waits(player: Player) -> list[Wait]:
    running = Q(tournament__status=Tournament.Status.RUNNING)
    pairings = defaultdict(list)
    own = Pairing.objects.published().filter(running, Q(first=player) | Q(second=player))
    for pairing in own.select_related("first", "second", "match").order_by("event_round"):
        pairings[pairing.tournament_id].append(pairing)
    rounds = Round.objects.filter(running, tournament__entries__player=player)
    opening = {(each.tournament_id, each.number): each.opens_at for each in rounds}
    waits = []
    for entry in player.entries.filter(running, withdrawn=False).select_related("tournament"):
        if wait := _wait(entry, pairings[entry.tournament_id]):
            wait.opens_at = opening.get((entry.tournament_id, wait.pairing.event_round)) if wait.pairing else None
            waits.append(wait)
    return waits


def _wait(entry: Entry, pairings: list[Pairing]) -> Wait | None:
    wait, tournament = Wait(entry), entry.tournament
    for pairing in pairings:
        if pairing.match and pairing.match.is_open:
            return None
        if pairing.match:
            wait.byes.clear()
        elif not pairing.bye:
            wait.pairing = pairing
            break
        elif not tournament.rules.pairs_by_round or pairing.event_round == tournament.rounds_published:
            wait.byes.append(pairing)
    return wait


def _events_taking_entries(player: Player) -> list[tuple[Tournament, Entry | None]]:
    entered = player.entries.filter(tournament__status=Tournament.Status.REGISTRATION, withdrawn=False)
    entries = {entry.tournament_id: entry for entry in entered}
    events = Tournament.objects.filter(Q(open_entry=True) | Q(pk__in=entries), status=Tournament.Status.REGISTRATION)
    return [(event, entries.get(event.pk)) for event in events.order_by(F("starts_at").asc(nulls_last=True), "id")]
