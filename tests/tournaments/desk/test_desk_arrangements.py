import re

import pytest
from django.urls import reverse

from games.models import Player
from tests import club
from tournaments.desk.arrangements import ACTIONS
from tournaments.models import KeepApart, RoundOff


def pairs(event, number):
    return list(event.pairings.filter(round=number).values_list("first", "second"))


def test_a_scorer_checks_a_player_in_and_out(tap, scorer_client):
    event = club.tournament(2, started=False, check_in=True)
    player = event.entries.first().player_id
    tap("desk-check-in", event.pk, player, client=scorer_client)
    assert event.entries.get(checked_in=True).player_id == player
    tap("desk-check-in", event.pk, player, client=scorer_client, absent="")
    assert not event.entries.filter(checked_in=True)


def test_a_swap_sent_twice_is_made_once_and_warns_of_a_rematch(tap, desk):
    event = club.tournament(4, "swiss", review_pairings=True)
    tap("desk-arrange", event.pk, "publish", round=1)
    for match in club.open_matches(event):
        club.win(match)
    club.work()
    drafted = pairs(event, 2)
    (winner, other), _ = drafted
    beaten = dict(pairs(event, 1))[winner]
    version = desk(event).context["version"]
    for _ in range(2):
        tap("desk-arrange", event.pk, "swap", player=[other, beaten], version=version)
    assert pairs(event, 2)[0] == (winner, beaten)
    assert "already paired in round 1" in desk(event).text

    tap("desk-arrange", event.pk, "pair-again")
    club.work()
    assert pairs(event, 2) == drafted


def test_a_round_can_be_taken_back_until_it_has_a_result(tap, desk):
    event = club.tournament(4, "swiss")
    assert "Take back round 1" in desk(event).text
    tap("desk-arrange", event.pk, "take-back", round=1)
    assert "Draft of round 1" in desk(event).text
    tap("desk-arrange", event.pk, "publish", round=1)
    club.win(club.open_matches(event)[0])
    assert "Take back" not in desk(event).text


def test_somebody_new_enters_late_once(tap):
    event = club.tournament(4, "swiss")
    for _ in range(2):
        assert tap("desk-enter", event.pk, name="Iñaki Muñoz", key="k").status_code == 200
    assert event.entries.get(player__name="Iñaki Muñoz").drawn_seed == 5


def test_a_refused_entry_adds_nobody_to_the_roster(tap):
    event = club.tournament(4)
    assert "only a Swiss takes late entries" in tap("desk-enter", event.pk, name="Zoe").json()["message"]
    assert Player.objects.count() == 4


def test_entering_finds_real_names_warns_of_a_namesake_and_checks_in(organiser_client, tap):
    event = club.tournament(0, started=False, check_in=True)
    jose = club.player("José Pérez", alias="Lince")
    page = organiser_client.get(reverse("desk-enter", args=[event.pk]), {"q": "jose perez"}).text
    assert "José Pérez (Lince)" in page
    assert "already has this name" in page
    tap("desk-enter", event.pk, player=jose.pk)
    assert event.entries.get().checked_in


def test_rounds_off_and_pairs_kept_apart(tap, organiser_client):
    one, other, *_ = field = club.players(6)
    event = club.tournament(field, "swiss")
    tap("desk-arrange", event.pk, "round-off", player=one.pk, round=2, half_point="")
    tap("desk-arrange", event.pk, "round-off", player=one.pk, round=3)
    tap("desk-arrange", event.pk, "keep-apart", player=[one.pk, other.pk])
    assert list(RoundOff.objects.values_list("round", "half_point")) == [(2, True), (3, False)]
    context = organiser_client.get(reverse("desk-player", args=[event.pk, one.pk])).context
    assert (context["free_rounds"], context["apart"]) == ([2, 3], [other])

    tap("desk-arrange", event.pk, "round-on", player=one.pk, round=2)
    tap("desk-arrange", event.pk, "let-meet", player=[other.pk, one.pk])
    assert RoundOff.objects.get().round == 3
    assert not KeepApart.objects.exists()


def test_a_withdrawal_and_its_undoing_are_shown_first(organiser_client, agree):
    event = club.tournament(4)
    entry = event.entries.first()
    address = reverse("desk-withdrawal", args=[event.pk, entry.player_id])
    for posted, sentence in (
        ({}, "Player 04 beats Player 01 by forfeit"),
        ({"undo": ""}, "Player 04 no longer has a place"),
    ):
        before = event.entries.first().withdrawn
        preview = organiser_client.post(address, posted)
        assert sentence in preview.text
        assert event.entries.first().withdrawn == before
        agree(preview)
        assert event.entries.first().withdrawn != before


def test_two_matches_exchange_tables(tap):
    event = club.tournament(4, "swiss")
    tap("desk-arrange", event.pk, "table", pairing=event.pairings.first().pk, table=2)
    assert list(event.pairings.values_list("table", flat=True)) == [2, 1]


@pytest.mark.parametrize("value", ["", "-1", "0", "9" * 18, "9" * 40, "\0", "²"])
def test_nonsense_gets_a_reason(tap, value):
    event = club.tournament(4, "swiss")
    for action in ACTIONS.keys() - {"start", "publish", "pair"}:
        response = tap("desk-arrange", event.pk, action, player=[value, value], round=value, pairing=value, table=value)
        assert response.status_code in (400, 409), action
        assert response.json()["message"]
    assert tap("desk-enter", event.pk, player=value).status_code == 400
    assert tap("desk-check-in", event.pk, 10**30).status_code == 404


def seen_on(page, action):
    return re.search(rf'{action}/".*?name="seen" value="(\w+)"', page.text, re.DOTALL)[1]


@pytest.mark.parametrize("action", ["publish", "pair-again", "swap"])
def test_a_draft_that_has_changed_since_it_was_shown_is_left_alone(tap, desk, action):
    event = club.tournament(4, "swiss", review_pairings=True)
    seen = seen_on(desk(event), "publish")
    (one, _), (other, _) = pairs(event, 1)
    tap("desk-arrange", event.pk, "swap", player=[one, other], seen=seen)
    swapped = pairs(event, 1)

    refused = tap("desk-arrange", event.pk, action, round=1, player=[one, other], seen=seen)

    assert (refused.status_code, pairs(event, 1), club.open_matches(event)) == (409, swapped, [])
    assert "changed since you last looked" in refused.json()["message"]
    seen = seen_on(desk(event), "publish")
    assert tap("desk-arrange", event.pk, action, round=1, player=[one, other], seen=seen).status_code == 200


def test_publishing_can_be_sent_twice_and_only_the_round_shown_is_taken_back(tap, desk):
    event = club.tournament(4, "swiss", review_pairings=True)
    seen = seen_on(desk(event), "publish")
    assert [tap("desk-arrange", event.pk, "publish", round=1, seen=seen).status_code for _ in range(2)] == [200, 200]
    seen = seen_on(desk(event), "take-back")
    assert tap("desk-arrange", event.pk, "take-back", round=1, seen=seen).status_code == 200
    tap("desk-arrange", event.pk, "swap", player=[first for first, _ in pairs(event, 1)])
    tap("desk-arrange", event.pk, "publish", round=1)
    assert tap("desk-arrange", event.pk, "take-back", round=1, seen=seen).status_code == 409
    assert len(club.open_matches(event)) == 2


def test_the_draw_is_made_only_of_the_field_that_was_shown(tap, desk, organiser_client):
    event = club.tournament(4, started=False)
    question = reverse("admin:tournaments_tournament_start", args=[event.pk])
    on_desk, on_question = seen_on(desk(event), "start"), organiser_client.get(question).context["seen"]
    tap("desk-arrange", event.pk, "remove", player=event.entries.first().player_id)

    assert tap("desk-arrange", event.pk, "start", seen=on_desk).status_code == 409
    again = organiser_client.post(question, {"seen": on_question})
    assert "changed since you last looked" in again.text
    assert not event.pairings.exists()
    organiser_client.post(question, {"seen": again.context["seen"]})
    assert event.pairings.exists()


def test_a_table_is_not_changed_for_two_other_players(tap, organiser_client):
    event = club.tournament(4)
    corrected, _other = map(club.win, club.open_matches(event))
    (final,) = club.open_matches(event)
    seen, pairing = seen_on(organiser_client.get(reverse("desk-result", args=[final.pk])), "table"), final.pairing.pk
    assert tap("desk-arrange", event.pk, "table", pairing=pairing, table=5, seen=seen).status_code == 200
    club.win(corrected, corrected.second, replaces=corrected.result_id)
    assert tap("desk-arrange", event.pk, "table", pairing=pairing, table=7, seen=seen).status_code == 409


def test_a_report_that_was_disputed_meanwhile_is_not_accepted(tap, desk):
    event = club.tournament(2)
    (match,) = club.open_matches(event)
    club.win(match, by=club.as_player(match.first))
    claim, seen = match.claims.get().pk, seen_on(desk(event), "tap")
    club.win(match, match.second, by=club.as_player(match.second))
    assert tap("desk-tap", match.pk, claim=claim, seen=seen).status_code == 409
    seen = seen_on(desk(event), "tap")
    assert [tap("desk-tap", match.pk, claim=claim, seen=seen).status_code for _ in range(2)] == [200, 200]
    assert club.open_matches(event) == []


def test_a_withdrawal_is_shown_again_if_it_would_now_forfeit_another_match(organiser_client, agree):
    event = club.tournament(4)
    preview = organiser_client.post(reverse("desk-withdrawal", args=[event.pk, event.entries.first().player_id]))
    for match in club.open_matches(event):
        club.win(match)
    assert "check the list again" in agree(preview).text
    assert not event.entries.first().withdrawn
