import pytest
from django.urls import reverse

from games.models import Claim, Result
from games.score import Score
from tests import club


def score_of(match):
    match.refresh_from_db()
    return match.score


def page_of(match):
    return reverse("desk-result", args=[match.pk])


@pytest.fixture
def match(db):
    return club.open_matches(club.tournament(4, "swiss"))[0]


@pytest.mark.parametrize(
    ("posted", "score"),
    [
        ({"score": "1-2"}, Score((1, 2))),
        ({"forfeit": "first"}, Score(forfeit=(True, False))),
        ({"forfeit": "both"}, Score(forfeit=(True, True))),
        ({"score": "1-1", "cut_short": "on"}, Score((1, 1), cut_short=True)),
        ({"first_wins": "2", "second_wins": "0", "draws": "1"}, Score((2, 0), 1)),
    ],
)
def test_a_tap_enters_the_result_once_however_often_it_is_sent(tap, scorer_client, match, posted, score):
    for _ in range(2):
        assert tap("desk-tap", match.pk, client=scorer_client, **posted).status_code == 200
    assert score_of(match) == score
    assert Result.objects.count() == 1


@pytest.mark.parametrize(
    "posted",
    [{}, {"score": "3-0"}, {"score": "x\0"}, {"forfeit": "?"}, {"undo": "9" * 40}, {"undo": "7"}, {"claim": "-1"}],
)
def test_nonsense_is_refused_with_a_reason(tap, match, posted):
    response = tap("desk-tap", match.pk, **posted)
    assert response.status_code == 400
    assert response.json()["message"]
    assert score_of(match) is None


def test_the_second_of_two_helpers_is_told_who_entered_what(tap, scorer, match):
    club.win(match, by=scorer)
    response = tap("desk-tap", match.pk, score="1-2")
    assert response.status_code == 409
    assert response.json() == {
        "message": "Yours was not saved, because scorer entered a different result first: "
        "Player 01 beats Player 03 2–0.",
        "link": page_of(match),
    }
    assert score_of(match) == Score((2, 0))


def test_a_tap_settles_a_dispute_for_the_claim_chosen(tap, match):
    for player in match.players:
        club.win(match, player, by=club.as_player(player))
    tap("desk-tap", match.pk, claim=Claim.objects.get(by_player=match.second).pk)
    assert score_of(match) == Score((0, 2))


def test_a_tap_undoes_a_result_but_never_voids_a_played_match(tap):
    event = club.tournament(4)
    semi = club.win(club.open_matches(event)[0])
    assert tap("desk-tap", semi.pk, undo=semi.result_id).status_code == 200
    assert score_of(semi) is None
    club.play_through(event)
    semi.refresh_from_db()
    assert tap("desk-tap", semi.pk, undo=semi.result_id).json()["link"] == page_of(semi)
    assert score_of(semi) == Score((2, 0))


def test_without_the_script_a_tap_goes_back_to_the_desk(organiser_client, match):
    response = organiser_client.post(reverse("desk-tap", args=[match.pk]), {"score": "1-0"}, follow=True)
    assert response.redirect_chain == [(reverse("desk", args=[match.fixture.tournament_id]), 302)]
    assert "mark the match as cut short" in response.text


def test_a_correction_after_the_final_is_shown_first_and_can_be_undone(organiser_client, agree):
    event = club.tournament(4)
    semi = club.open_matches(event)[0]
    club.play_through(event)
    semi.refresh_from_db()
    preview = organiser_client.post(page_of(semi), {"score": "0-2", "replaces": semi.result_id})
    for sentence in ("a played match becomes void", "Player 01 no longer wins", "Player 04 goes through in place of"):
        assert sentence in preview.text
    assert score_of(semi) == Score((2, 0))

    agree(preview)
    assert score_of(semi) == Score((0, 2))
    page = organiser_client.get(page_of(semi)).text
    assert "Result: Player 04 beats Player 01 2–0." in page
    assert "organiser · " in page

    agree(organiser_client.post(page_of(semi), {"undo": semi.result_id}))
    event.refresh_from_db()
    assert event.champion == semi.first


def test_consent_does_not_cover_a_match_played_since_the_preview(organiser_client, agree):
    event = club.tournament(4)
    semi, _ = (club.win(match) for match in club.open_matches(event))
    preview = organiser_client.post(page_of(semi), {"undo": semi.result_id})
    club.play_through(event)
    assert "check the list again" in agree(preview).text
    assert score_of(semi) == Score((2, 0))


def test_a_scorer_is_sent_to_an_organiser_to_void_a_played_match(scorer_client):
    event = club.tournament(4)
    semi = club.win(club.open_matches(event)[0])
    club.play_through(event)
    response = scorer_client.post(page_of(semi), {"undo": semi.result_id})
    assert response.status_code == 403
    assert "Only an organiser can do this." in response.text
    assert score_of(semi) == Score((2, 0))


def test_a_friendly_is_entered_and_corrected_on_the_same_page(organiser_client, agree):
    friendly = club.friendly(*club.players(2))
    organiser_client.post(page_of(friendly), {"score": "2-0"})
    assert score_of(friendly) == Score((2, 0))
    agree(organiser_client.post(page_of(friendly), {"forfeit": "first", "replaces": friendly.result_id}))
    assert score_of(friendly) == Score(forfeit=(True, False))


def test_a_refused_score_comes_back_as_typed(organiser_client, match):
    response = organiser_client.post(page_of(match), {"first_wins": "7", "second_wins": "1"})
    assert response.status_code == 400
    assert "cannot end 7–1" in response.text
    assert 'name="first_wins" value="7"' in response.text


@pytest.mark.parametrize(("score", "kept"), [("2-1", True), ("0-2", False)])
def test_a_correction_says_what_becomes_of_the_next_rounds_draft(tap, agree, organiser_client, score, kept):
    event = club.tournament(4, "swiss", review_pairings=True)
    tap("desk-arrange", event.pk, "publish", round=1)
    match, _ = [club.win(each) for each in club.open_matches(event)]
    club.work()
    preview = organiser_client.post(page_of(match), {"score": score, "replaces": match.result_id})
    assert ("The draft of the next round keeps its pairings" in preview.text) == kept
    assert ("The draft of round 2 is thrown away" in preview.text) != kept
    agree(preview)
    assert event.pairings.filter(draft=True).exists() == kept
