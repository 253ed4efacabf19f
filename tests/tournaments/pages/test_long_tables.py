"""A long table's page holds only what is being looked at, and links to the rest."""

import html
import re

import pytest

from games.models import Match
from tests import club
from tournaments.pages.event import context, event_context

pytestmark = pytest.mark.django_db


@pytest.fixture(params=["running", "finished"])
def league(request, monkeypatch):
    monkeypatch.setattr(context, "LONG_TABLE", 10)
    event = club.tournament(5, "round-robin")
    if request.param == "finished":
        club.play_through(event)
    else:
        for match in club.open_matches(event)[:4]:
            club.win(match)
    event.refresh_from_db()
    return event


def follow(client, league, word, **query):
    page = client.get(league.get_absolute_url(), query).text
    link = html.unescape(re.search(rf'href="(\?[^"]*{word}=[^"]*)"', page)[1])
    address, anchor = link.split("#")
    followed = client.get(league.get_absolute_url() + address).text
    assert f'id="{anchor}"' in followed
    return page, followed


def test_the_crosstable_is_behind_a_link_and_whole(client, league):
    page, followed = follow(client, league, "crosstable")
    assert 'class="crosstable"' not in page
    crosstable = followed.partition('class="crosstable"')[2].partition("</table>")[0]
    assert len(re.findall(r"\d–\d", crosstable)) == 2 * Match.objects.filter(status="finished").count()


def test_a_reason_leads_to_that_players_sums_in_the_same_round_and_polls_keep_them(client, league):
    page, followed = follow(client, league, "why", stage="main", round=2)
    assert (page.count('class="working"'), followed.count('class="working"')) == (0, 1)
    poll = html.unescape(re.search(r'data-live hx-get="([^"]+)v=', followed)[1])
    assert "round=2" in poll
    assert len(re.findall(r'<details id="why-[^>]* open>', client.get(f"{poll}v=old").text)) == 1


@pytest.mark.parametrize("number", [None, 2, 99])
def test_a_round_is_the_same_read_alone(league, number):
    def shown(**how):
        (stage,) = event_context(league, number=number, **how)["stages"]
        return stage.shown.boxes, [row.standing.points for row in stage.table.rows]

    assert shown(brief=True) == shown()
