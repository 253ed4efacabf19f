"""With an alias, the real name is nowhere that the public can reach."""

import html
import re
from datetime import timedelta
from itertools import product
from urllib.parse import unquote, urljoin, urlsplit

import pytest
from django.test import Client
from django.urls import Resolver404, get_resolver, resolve, reverse
from django.utils import timezone

from games.actors import SYSTEM
from games.models import Game, Match, Player
from games.redaction import plain
from games.services.records import add_games
from games.services.reviews import review_game
from tests import club
from tournaments.formats import FORMATS
from tournaments.models import Tournament
from tournaments.services.merge import merge_players

pytestmark = pytest.mark.django_db

NAME, ALIAS = "Xiomara Quiñónez", "Lince"
REAL = re.compile("xiomara|quinonez|xiomi|buzon")
SHEETS = ("tables", "names", "slips", "scoresheets", "standings", "bracket")
# These take only a POST, or a secret, or show nothing of the club's.
NOT_READ = {
    *(
        "healthz",
        "set_language",
        "setup",
        "board-picture",
        "board-state",
        "offline-worker",
        "player-sign-in",
        "sign-out",
    ),
    *("api-schema", "api-docs", "api-not-found", "api-player-import", "api-player-link", "api-player-merge"),
    *("api-result-undo", "api-tournament-cancel", "api-tournament-publish", "api-tournament-start"),
    *("api-entry-check-in", "api-entry-reinstate", "api-entry-withdraw"),
}


@pytest.fixture
def rival():
    """Plays the child, who has won, lost, reported and been written about in every kind of event."""
    child, rival = club.player(NAME, alias=ALIAS, email="buzon@example.org"), club.player("Eva Sol")
    duplicate, others = club.player("Xiomi Quiñónez"), club.players(3)
    remarks = {"Annotator": NAME, "Event": f"Cumpleaños de {NAME}"}
    record = club.record(Red="Xiomi Quiñónez", **remarks) + "{Gana Xiomi}"
    add_games(match=club.friendly(duplicate, rival, best_of=1), content=record, by=SYSTEM)
    merge_players(player=duplicate, into=child, by=SYSTEM)

    played = club.friendly(child, rival)
    record = club.record(Red=NAME, Green="Eva Sol", **remarks) + "{Bien, Xiomara}"
    add_games(match=played, content=record, by=club.as_player(child))
    add_games(match=played, content=f'[Rojo {NAME}]\n[Termination "{NAME}"]\n1. a1 Xiomara', by=SYSTEM, keep=True)
    add_games(match=played, content='[Game "3"]\n1. a1 a5 2. Quiñónez', by=SYSTEM, keep=True)
    club.win(played, by=club.as_player(child))
    review_game(game_id=played.games.first().pk)
    add_games(match=club.friendly(*others[:2]), content=club.record(Arbiter=NAME) + f"{{como {NAME}}}", by=SYSTEM)

    for format in FORMATS:
        event = club.tournament([child, rival, *others], format, best_of=1)
        if format in ("single-elimination", "groups-knockout"):
            club.play_through(event)
        else:
            club.win(club.open_matches(event)[0])
    club.tournament([child, rival], started=False, starts_at=timezone.now() + timedelta(days=1))
    club.work()
    return rival


def routes(patterns):
    for pattern in patterns:
        if not str(pattern.pattern).startswith("admin/"):
            yield from routes(pattern.url_patterns) if hasattr(pattern, "url_patterns") else [pattern.name]


def addresses(rival):
    """Where the crawl starts: what no link leads to, or might not."""
    lists = ("api-player-list", "api-rating-list", "api-match-list", "api-tournament-list")
    yield from map(reverse, ("home", "me", "friendly", "sign-in", "submit", "board", "ratings-export", *lists))
    for pk in Tournament.objects.values_list("pk", flat=True):
        api = ("api-tournament-detail", "api-tournament-pairings", "api-tournament-standings", "api-entry-list")
        for name in ("tournament", "tournament-calendar", "tournament-projector", "tournament-enter", *api):
            yield reverse(name, args=[pk])
        yield from (reverse("tournament-print", args=[pk, sheet]) for sheet in SHEETS)
        for what in ("standings.csv", "results.csv", "games.agn"):
            yield reverse("tournament-export", args=[pk, what])
    for pk in Player.objects.values_list("pk", flat=True):
        yield from (reverse(name, args=[pk]) for name in ("player", "player-games", "api-player-detail"))
    for pk in Match.objects.filter(host=Match.FRIENDLY, second=rival).values_list("pk", flat=True):
        for name in ("match-submit", "match-report", "api-match-detail", "api-match-games", "api-match-results"):
            yield reverse(name, args=[pk])
    for place, name in product(Game.objects.values_list("match", "number"), ("game", "game-download")):
        yield reverse(name, args=place)


def crawl(client, start):
    """Follows redirects, links and live parts. A page is read with one example of each kind of query."""
    waiting, seen = list(start), set()
    while waiting:
        address = urlsplit(waiting.pop())
        kind = address.path, frozenset(re.findall(r"(\w+)=", address.query))
        try:
            route = resolve(address.path).url_name
        except Resolver404:
            continue
        if kind in seen or route in NOT_READ or address.path.startswith("/admin/") or address.hostname:
            continue
        seen.add(kind)
        # An old version, so that a live part is sent whole.
        url = re.sub(r"\bv=\w+", "v=0", address.geturl())
        response = client.get(url)
        yield route, url, response
        links = [*re.findall(r'(?:href|hx-get)="([^"#]+)', response.text), response.get("Location", "")]
        waiting += [urljoin(url, html.unescape(link)) for link in links]


def readable(response):
    text = f"{response.serialize_headers().decode()} {response.text}".replace("\r\n ", "")
    return plain(unquote(html.unescape(re.sub(r"\\u([0-9a-f]{4})", lambda code: chr(int(code[1], 16)), text))))


@pytest.mark.parametrize("as_player", [False, True])
def test_no_page_answer_or_download_holds_the_real_name(rival, as_player):
    client = club.signed_in(Client(), club.as_player(rival)) if as_player else Client()
    reached, naming, leaks = set(), set(), {}
    for route, url, response in crawl(client, addresses(rival)):
        text = readable(response)
        reached.add(route)
        if ALIAS.lower() in text:
            naming.add(route)
        if leak := REAL.search(text):
            leaks[url] = text[max(leak.start() - 40, 0) : leak.end() + 40]
    assert leaks == {}
    assert reached == set(routes(get_resolver().url_patterns)) - NOT_READ
    assert naming >= {"home", "game", "tournament-print", "tournament-projector", "player-games", "api-match-list"}


def test_no_search_finds_a_player_by_the_real_name(rival):
    client = club.signed_in(Client(), club.as_player(rival))
    for route, parameter in (
        ("players", "search"),
        ("ratings", "search"),
        ("submit", "q"),
        ("api-player-list", "search"),
    ):
        found = [ALIAS in client.get(reverse(route), {parameter: text}).text for text in ("linc", "xiom", "quiñ")]
        assert found == [True, False, False], route


def test_no_refusal_gives_the_real_name_away(rival):
    match = Match.objects.get(second=rival, status=Match.Status.REPORTED)
    headers = {"Authorization": f"Bearer {club.token_for(club.as_player(rival))}"}
    url = reverse("api-match-games", args=[match.pk])
    response = Client().post(url, {"record": club.record(Red="Otra")}, "application/json", headers=headers)
    assert ALIAS in response.json()["message"]
    assert not REAL.search(readable(response))
