import pytest

from games.base.actors import SYSTEM
from games.base.refusals import WrongState
from games.matches.services.results import preview_result
from games.models import Player
from games.score import Score
from tests import club
from tournaments.entries.services.arrangements import cancel_round_off, give_round_off, keep_apart, set_table
from tournaments.entries.services.entries import enter
from tournaments.entries.services.withdrawals import withdraw
from tournaments.models import Tournament
from tournaments.play import places, queries
from tournaments.play.services import rounds as swiss
from tournaments.setup.services.lifecycle import start

pytestmark = pytest.mark.django_db


def pairs(event, number):
    return list(event.pairings.filter(round=number).values_list("first", "second"))


def seated(event, number):
    return {player for pair in pairs(event, number) for player in pair}


def play_round(event):
    for match in club.open_matches(event):
        club.win(match)
    club.work()


def test_a_ninth_player_joins_after_round_one():
    event = club.tournament(8, "swiss")
    late = club.player("Late")
    enter(tournament=event, player=late, by=SYSTEM)
    play_round(event)
    assert len(club.open_matches(event)) == 4
    assert event.pairings.filter(round=2, bye=True).count() == 1
    assert late.pk in seated(event, 2)


def test_six_players_play_five_rounds_without_a_rematch():
    event = club.play_through(club.tournament(6, "swiss", options={"rounds": 5}))
    assert len({frozenset(pair) for pair in event.pairings.values_list("first", "second")}) == 15


def test_a_round_off_is_unpaired_and_may_be_worth_half():
    event = club.tournament(5, "swiss")
    away, undecided = event.entries.all()[:2]
    give_round_off(entry=away, number=2, half_point=True, by=SYSTEM)
    give_round_off(entry=undecided, number=2, by=SYSTEM)
    cancel_round_off(entry=undecided, number=2, by=SYSTEM)
    with pytest.raises(WrongState, match="already paired"):
        give_round_off(entry=away, number=1, by=SYSTEM)
    play_round(event)
    event.refresh_from_db()
    assert seated(event, 1) - seated(event, 2) == {away.player_id, None}
    club.win(club.open_matches(event)[0])
    assert {row.player: row.points for row in places.standings(event)}[away.player_id] % 1 == 0.5


def test_a_round_that_everybody_takes_off_stalls_nothing():
    event = club.tournament(4, "swiss")
    for entry in event.entries.all():
        give_round_off(entry=entry, number=2, by=SYSTEM)
    assert club.play_through(event).status == "finished"
    assert [len(pairs(event, number)) for number in (1, 2, 3)] == [2, 0, 2]


def test_siblings_are_kept_apart():
    event = club.tournament(4, "swiss", started=False, options={"rounds": 1})
    first, _, third, _ = event.entries.all()
    keep_apart(one=third, other=first, by=SYSTEM)
    start(tournament=event, by=SYSTEM)
    club.work()
    assert len(pairs(event, 1)) == 2
    assert {first.player_id, third.player_id} not in map(set, pairs(event, 1))


def test_a_swap_warns_of_a_rematch():
    event = club.tournament(8, "swiss", review_pairings=True)
    assert not club.open_matches(event)
    swiss.publish_round(tournament=event, number=1, by=SYSTEM)
    play_round(event)
    one, old_rival = pairs(event, 1)[0]
    [new_rival] = next(set(pair) for pair in pairs(event, 2) if one in pair) - {one}
    players = Player.objects.in_bulk()
    warnings = swiss.swap_players(tournament=event, one=players[new_rival], other=players[old_rival], by=SYSTEM)
    assert ("rematch", {one, old_rival}) in [(warning.code, set(warning.players)) for warning in warnings]


def test_a_withdrawal_redraws_the_draft():
    event = club.tournament(6, "swiss", review_pairings=True)
    gone = withdraw(entry=event.entries.first(), by=SYSTEM)
    club.work()
    assert len(pairs(event, 1)) == 3
    assert gone.player_id not in seated(event, 1)


def test_a_round_taken_back_waits_and_its_untouched_tables_keep_their_matches():
    event = club.tournament(6, "swiss")
    first, *others = club.open_matches(event)
    swiss.take_back_round(tournament=event, number=1, by=SYSTEM)
    club.work()
    assert not queries.pairings(event)
    swiss.swap_players(tournament=event, one=first.first, other=first.second, by=SYSTEM)
    swiss.publish_round(tournament=event, number=1, by=SYSTEM)
    *same, new = club.open_matches(event)
    assert (same, new.players) == (others, first.players[::-1])
    club.win(new)
    with pytest.raises(WrongState, match="already has a result"):
        swiss.take_back_round(tournament=event, number=1, by=SYSTEM)


def test_a_correction_never_pairs_a_published_round_again():
    event = club.tournament(8, "swiss")
    match = club.win(club.open_matches(event)[0])
    play_round(event)
    published = pairs(event, 2)
    club.win(match, match.second, replaces=match.result_id)
    club.work()
    assert pairs(event, 2) == published


def test_moving_a_match_exchanges_tables():
    event = club.tournament(6, "swiss")
    set_table(pairing=event.pairings.first(), table=3, by=SYSTEM)
    club.win(club.open_matches(event)[1])
    assert list(event.pairings.values_list("table", flat=True)) == [3, 2, 1]


def test_a_correction_that_moves_points_pairs_the_draft_again():
    event = club.tournament(8, "swiss", review_pairings=True)
    swiss.publish_round(tournament=event, number=1, by=SYSTEM)
    match = club.win(club.open_matches(event)[0])
    play_round(event)
    draft = list(event.pairings.filter(draft=True))
    match = club.win(match, conceded=1, replaces=match.result_id)
    assert list(event.pairings.filter(draft=True)) == draft
    changes = preview_result(match=match, score=Score((0, 2)), replaces=match.result_id, by=SYSTEM)
    assert "draft" in [change.kind for change in changes]
    club.win(match, match.second, replaces=match.result_id)
    club.work()
    points = {row.player: row.points for row in places.standings(Tournament.objects.get())}
    assert [(points[first], points[second]) for first, second in pairs(event, 2)] == [(1, 1), (1, 1), (0, 0), (0, 0)]
