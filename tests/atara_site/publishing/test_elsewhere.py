"""The club inside other websites, in shared links, and read by other origins' scripts."""

import html
import re

import pytest
from django.urls import reverse

from atara_site.publishing.embeds import embeddable
from games.base.actors import SYSTEM
from games.models import Club
from tests import club
from tests.published import Tags, recorded_friendly
from tournaments.seasons.services import create_season

pytestmark = pytest.mark.django_db
ELSEWHERE = {"Origin": "https://club.example.org"}


@pytest.fixture
def cup():
    event = club.play_through(club.tournament(club.players(4), name='Copa "<b>"', best_of=1))
    create_season(name="Year", tournaments=[event.pk], place_points=[3], by=SYSTEM)
    club.work()
    event.refresh_from_db()
    return event


def may_be_framed(response):
    return "X-Frame-Options" not in response and "frame-ancestors" not in response["Content-Security-Policy"]


def shared(response):
    tags = Tags(response.text).found
    return {found["property"]: found["content"] for tag, found in tags if tag == "meta" and "property" in found}


def test_each_embed_shows_its_players_and_has_nothing_to_press(cup, organiser_client):
    embeds = list(embeddable())
    assert len(embeds) == 4
    for embed in embeds:
        page = organiser_client.get(embed.path)
        assert may_be_framed(page)
        assert str(cup.champion) in page.text
        assert not re.search("<form|/admin/", page.text)
        assert str(cup.champion) in organiser_client.get(embed.path, {"v": "old"}).text


def test_nothing_else_may_be_framed(cup, organiser_client):
    for path in ("/", cup.get_absolute_url(), "/ratings/", "/admin/", "/api/v1/players/", "/embed/seasons/999/"):
        page = organiser_client.get(path)
        assert page["X-Frame-Options"] == "DENY"
        assert "frame-ancestors 'none'" in page["Content-Security-Policy"]


def test_an_event_that_has_not_begun_can_be_framed(client):
    event = club.tournament(club.players(2), started=False)
    for route in ("embed-bracket", "embed-standings"):
        assert "No match has been played yet." in client.get(reverse(route, args=[event.pk])).text


@pytest.mark.parametrize(
    ("copy", "start", "end"),
    [("", "https://live.example.org", ""), ("example.org/club/index.html", "https://example.org/club", "index.html")],
)
def test_the_snippet_frames_the_live_site_or_its_copy(cup, organiser_client, settings, copy, start, end):
    settings.PUBLIC_URL = "https://live.example.org"
    path = reverse("embed-bracket", args=[cup.pk])
    page = organiser_client.get(reverse("website-snippet"), {"show": path, "copy": copy})
    [(tag, frame)] = Tags(html.unescape(re.search("<textarea[^>]*>(.*)</textarea>", page.text)[1])).found
    assert (tag, frame["src"], frame["title"]) == ("iframe", start + path + end, 'Copa "<b>" · Bracket')


def test_a_shared_link_says_what_it_is(cup, client):
    tags = shared(client.get(cup.get_absolute_url()))
    assert tags["og:title"] == 'Copa "<b>"'
    assert tags["og:description"].startswith(f"Champion: {cup.champion} · ")
    assert "4 players" in tags["og:description"]
    match = recorded_friendly(cup.champion, club.player("Eva Sol"))
    for path, words in {
        cup.seasons.get().get_absolute_url(): f"1. {cup.champion} (3)",
        "/ratings/": str(cup.champion),
        cup.champion.get_absolute_url(): "Matches played: 3",
        match.get_absolute_url(): "1–0 Eva Sol",
        match.games.get().get_absolute_url(): "Step through the game",
        "/tournaments/999/": "Tournaments, games and ratings",
    }.items():
        assert words in shared(client.get(path))["og:description"]


def test_another_origin_may_read_the_api_without_credentials(client):
    answer = client.get("/api/v1/ratings/", headers=ELSEWHERE)
    assert answer["Access-Control-Allow-Origin"] == "*"
    assert "Access-Control-Allow-Credentials" not in answer
    asked = {"Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": "authorization"}
    preflight = client.options("/api/v1/players/", headers=ELSEWHERE | asked)
    assert preflight["Access-Control-Allow-Methods"] == "GET, HEAD"
    assert not re.search("authorization|content-type|csrf", preflight["Access-Control-Allow-Headers"])
    assert "Access-Control-Allow-Origin" not in client.get("/admin/login/", headers=ELSEWHERE)
    Club.objects.create(pk=1, members_only=True)
    assert client.get("/api/v1/ratings/", headers=ELSEWHERE).status_code == 401
