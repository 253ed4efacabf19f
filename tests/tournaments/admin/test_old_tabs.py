"""Saving a form that lay open while somebody else changed the same thing."""

import html
import re
from datetime import UTC, datetime

import pytest
from django.urls import reverse

from games.actors import SYSTEM, Role
from games.models import Club
from games.services.club import edit_club
from games.services.players import edit_player
from games.services.staff import edit_staff
from tests import club
from tournaments.services.setup import edit_tournament

BOARD = {"variant_rings": 4, "variant_sectors": 16}


@pytest.fixture
def open_tab(organiser_client):
    """Opens a form, and returns a function that saves it later."""

    def open_form(name, *args):
        address = reverse(f"admin:{name}", args=args)
        hidden = re.findall(r'name="(shown-\w+)" value="([^"]*)"', organiser_client.get(address).text)
        shown = {name: html.unescape(value) for name, value in hidden}
        return lambda **typed: organiser_client.post(address, shown | typed)

    return open_form


def test_an_alias_stays(open_tab):
    player = club.player("Zoe", email="zoe@example.org")
    save = open_tab("games_player_change", player.pk)
    edit_player(player=player, alias="Rook", by=SYSTEM)

    save(name="Zoe", club="Cádiz")

    player.refresh_from_db()
    assert (player.alias, player.club, player.email) == ("Rook", "Cádiz", "")


def test_the_site_stays_closed(open_tab):
    before = edit_club(by=SYSTEM)
    save = open_tab("games_club_changelist")
    edit_club(members_only=True, by=SYSTEM)

    save(name="Renamed", language=before.language, time_zone=before.time_zone, **BOARD)

    assert Club.objects.values_list("name", "members_only").get() == ("Renamed", True)


def test_an_account_stays_shut_out(open_tab, scorer):
    save = open_tab("auth_user_change", scorer.user.pk)
    edit_staff(user=scorer.user, username="scorer", role=Role.SCORER, is_active=False, by=SYSTEM)

    save(username="helper", role=Role.SCORER.value, is_active="on")

    scorer.user.refresh_from_db()
    assert (scorer.user.username, scorer.user.is_active) == ("helper", False)


def test_a_tournament_keeps_its_new_format_and_times(open_tab):
    event, later = club.tournament(6, started=False), datetime(2099, 1, 1, tzinfo=UTC)
    save = open_tab("tournaments_tournament_change", event.pk)
    changes = {"format": "swiss", "options": {"rounds": 4}, "tiebreaks": ["buchholz"], "starts_at": later}
    edit_tournament(tournament=event, round_deadlines=[later], by=SYSTEM, **changes)

    save(name="Open", format=event.format, best_of=5, seeding="rating", rated="on", round_opens=["", ""], **BOARD)

    event.refresh_from_db()
    assert {name: getattr(event, name) for name in changes} == changes
    assert (event.best_of, event.rounds.get().deadline) == (5, later)
