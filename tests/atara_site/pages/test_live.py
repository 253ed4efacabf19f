import html
import re
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.test import Client

from games.base.live_pages import cached
from tests import club

pytestmark = pytest.mark.django_db


def poll_url(response):
    return html.unescape(re.search(r'hx-get="([^"]+)"', response.text)[1])


@pytest.fixture(params=["home", "tournament", "match"])
def stale(request, client):
    """The address that a page polls, and a function that changes what it should show."""
    event = club.tournament(2)
    (match,) = club.open_matches(event)
    url = {"home": "/", "tournament": event.get_absolute_url(), "match": match.get_absolute_url()}[request.param]
    return poll_url(client.get(url)), lambda: club.win(match)


def test_an_unchanged_page_is_not_rendered(client, stale, django_assert_max_num_queries):
    with django_assert_max_num_queries(3):
        response = client.get(stale[0])
    assert (response.status_code, response.templates) == (204, [])


def test_a_change_is_rendered_once_for_everybody(client, stale):
    url, change = stale
    change()
    first, second = client.get(url), Client().get(url)
    assert first.templates
    assert not second.templates
    assert first.text == second.text
    assert "<html" not in first.text
    assert "csrf" not in first.text
    assert client.get(poll_url(first)).status_code == 204


def test_languages_do_not_share_a_part(client, stale):
    url, change = stale
    change()
    assert all(client.get(url, headers={"accept-language": language}).templates for language in ("en", "es"))


def test_what_staff_or_a_player_see_does_not_reach_a_visitor(client, organiser_client):
    match = club.friendly(*club.players(2))
    url = f"{match.get_absolute_url()}?v=old"
    assert "/admin/" in organiser_client.get(url).text
    assert "button" in club.signed_in(Client(), club.as_player(match.first)).get(url).text
    assert "button" not in client.get(url).text


def test_a_poll_keeps_the_round_that_the_reader_chose(client):
    event = club.tournament(4, "round-robin")
    assert "stage=main&round=2" in poll_url(client.get(event.get_absolute_url(), {"stage": "main", "round": 2}))


def test_readers_who_arrive_together_wait_for_one_render():
    renders = []

    def render():
        renders.append(None)
        time.sleep(0.05)
        return "part"

    with ThreadPoolExecutor(20) as phones:
        parts = list(phones.map(lambda _: cached("live:together", render), range(20)))
    assert (parts, len(renders)) == (["part"] * 20, 1)
