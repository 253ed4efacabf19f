"""What holds for every request: language, limits, headers and the log."""

import gzip
import logging

import pytest
from django.conf import settings
from django.test import Client
from django.urls import reverse

from atara_site.logs import DiscreetFormatter
from games.base import throttle
from games.base.addresses import public_url
from games.club.services.access import new_secret
from games.models import Club
from tests import club

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("cookie", "browser", "clubs", "expected"),
    [
        ("en", "es-ES", "es", "en"),
        ("", "fr-FR,fr;q=0.9,en-GB;q=0.8,es;q=0.7", "es", "en"),
        ("xx", "ES-mx", "en", "es"),
        ("", "ca,en;q=0", "es", "es"),
        ("", "fr", "en", "en"),
        ("", ";;;q=", "es", "es"),
        ("", "", None, "en"),
    ],
)
def test_language_is_the_chosen_one_then_the_browser_s_then_the_club_s(client, cookie, browser, clubs, expected):
    if clubs:
        Club.objects.create(pk=1, language=clubs)
    client.cookies[settings.LANGUAGE_COOKIE_NAME] = cookie
    assert f'<html lang="{expected}">' in client.get("/", headers={"Accept-Language": browser}).text


def test_a_request_that_is_too_large_is_told_the_limit(client):
    page = client.post(reverse("submit"), CONTENT_LENGTH="32000001")
    answer = client.post("/api/v1/players/", CONTENT_LENGTH="32000001")
    assert (page.status_code, answer.status_code, answer.json()["code"]) == (413, 413, "too-large")
    assert "32 MB" in page.text


def test_a_program_gets_json_even_when_the_site_fails():
    Club.objects.create(pk=1, time_zone="Nowhere/Atall")
    client = Client(raise_request_exception=False)
    page, answer = client.get("/"), client.get("/api/v1/players/")
    assert (page.status_code, "Something went wrong" in page.text) == (500, True)
    assert (answer.status_code, answer.json()["code"]) == (500, "server-error")


@pytest.mark.parametrize("path", ["/", "/static/atara/base/site.css"])
def test_text_is_compressed_and_keeps_its_length(client, path):
    response = client.get(path, headers={"Accept-Encoding": "gzip"})
    assert int(response["Content-Length"]) == len(response.content) < len(gzip.decompress(response.content))


def test_a_compressed_static_file_is_not_sent_twice(client):
    tag = client.get("/static/atara/base/site.css", headers={"Accept-Encoding": "gzip"})["ETag"]
    assert client.get("/static/atara/base/site.css", headers={"If-None-Match": tag}).status_code == 304


def test_the_secret_of_a_link_reaches_no_referrer_cache_or_log(client):
    secret = club.token_for(club.as_player(club.player("Ana")))
    response = client.get(reverse("player-sign-in", args=[secret]))
    assert response["Referrer-Policy"] == "strict-origin"
    assert "no-store" in response["Cache-Control"]
    record = logging.makeLogRecord(
        {"name": "django", "msg": "Forbidden: %s", "args": (reverse("setup", args=[new_secret()]),)}
    )
    assert DiscreetFormatter().format(record).endswith("Forbidden: /setup/[secret]/")


def test_links_take_the_public_address_then_the_hall_s_then_the_one_served(settings, rf):
    request = rf.get("/", SERVER_NAME="localhost")
    assert (public_url(request, "/a"), public_url(None, "/a")) == ("http://localhost/a", "http://127.0.0.1:8000/a")
    settings.HALL_URL = "http://192.168.1.9:8000"
    assert public_url(request, "/a") == "http://192.168.1.9:8000/a"
    settings.PUBLIC_URL = "https://club.example.org"
    assert public_url(request, "/a") == "https://club.example.org/a"


def test_wrong_passwords_lock_one_name_at_one_address_and_not_the_hall(organiser, scorer):
    def sign_in(name, password, address="127.0.0.1"):
        return Client().post(reverse("admin:login"), {"username": name, "password": password}, REMOTE_ADDR=address)

    for actor in (organiser, scorer):
        actor.user.set_password("right")
        actor.user.save()
    assert [sign_in("organiser", "wrong").status_code for _ in range(8)] == [200] * 7 + [429]
    locked = sign_in("organiser", "right")
    assert (locked.status_code, "Wait 5 minutes" in locked.text) == (429, True)
    assert sign_in("scorer", "right").status_code == 302
    assert sign_in("organiser", "right", "127.0.0.2").status_code == 302


@pytest.fixture
def replay(monkeypatch):
    monkeypatch.setattr(throttle, "FOR_A_BROWSER", 3)
    monkeypatch.setattr(throttle, "FOR_AN_ADDRESS", 10)
    return lambda client, address: client.post(reverse("board-advice"), {"record": "1. a1"}, REMOTE_ADDR=address)


def test_one_greedy_phone_is_limited_and_its_neighbour_is_not(replay):
    greedy = Client()
    answers = [replay(greedy, "127.0.1.1") for _ in range(20)]
    assert [answer.status_code for answer in answers] == [200] * 4 + [429] * 16
    assert answers[-1].json()["code"] == "too-often"
    assert replay(Client(), "127.0.1.1").status_code == 200


def test_new_cookies_do_not_escape_the_limit_which_never_holds_staff(replay, scorer_client):
    statuses = []
    for number in range(12):
        client = Client()
        client.cookies[settings.CSRF_COOKIE_NAME] = f"{number:032}"
        statuses.append(replay(client, "127.0.1.2").status_code)
    assert statuses == [200] * 10 + [429] * 2
    assert {replay(scorer_client, "127.0.1.2").status_code for _ in range(5)} == {200}
