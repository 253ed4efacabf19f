import csv
import lzma
import math
import os
from datetime import date
from itertools import groupby
from pathlib import Path
from random import Random

import pytest

from games.ratings.glicko import SCALE, Rating, after_idle, game_chance, match_chance, rate_match, update
from games.ratings.ledger import Ledger


def test_glickmans_example():
    player = Rating(1500, math.hypot(200, 0.06 * SCALE), 0.06)
    after = update(player, [(Rating(1400, 30), 1, 1), (Rating(1550, 100), 0, 1), (Rating(1700, 300), 0, 1)])
    assert after.value == pytest.approx(1464.06, abs=0.02)
    assert after.deviation == pytest.approx(151.52, abs=0.01)
    assert after.volatility == pytest.approx(0.05999, abs=0.00001)


def test_log_loss_on_real_results():
    if "ATARA_OUTSIDE_DATA" not in os.environ:
        pytest.skip("ATARA_OUTSIDE_DATA does not name a folder with tennis.csv.xz")
    ledger, losses = Ledger(), []
    with lzma.open(Path(os.environ["ATARA_OUTSIDE_DATA"], "tennis.csv.xz"), "rt") as file:
        for when, rows in groupby(csv.DictReader(file), key=lambda row: row["date"]):
            day = date.fromisoformat(when).toordinal()
            games = [(int(row["winner"]), int(row["loser"])) for row in rows]
            if when >= "2005":
                losses += [-math.log(game_chance(ledger.rating_on(a, day), ledger.rating_on(b, day))) for a, b in games]
            for winner, loser in games:
                ledger.play(winner, loser, 1, 0, 0, day)
    assert len(losses) == 56_401
    assert sum(losses) / len(losses) <= 0.603


def test_a_rating_is_provisional_above_110():
    assert Rating() == Rating(1500, 200, 0.06)
    assert Rating(deviation=110.01).provisional
    assert not Rating(deviation=110).provisional


def test_idle_time_grows_the_deviation_up_to_its_start():
    rating = Rating(1600, 60, 0.06)
    assert after_idle(rating, 10).deviation == pytest.approx(math.hypot(60, 0.06 * 173.7178))
    assert 60 < after_idle(rating, 0.25).deviation < after_idle(rating, 1).deviation
    assert after_idle(rating, 100_000) == Rating(1600, 200, 0.06)
    assert after_idle(rating, 0) == after_idle(rating, -3) == rating


def test_a_match_is_one_batch_of_its_games():
    a, b = Rating(1550, 90), Rating(1480, 140)
    after_a, after_b = rate_match(a, b, 2, 1, 1)
    assert after_a.value == pytest.approx(update(a, [(b, 1, 1), (b, 1, 1), (b, 0, 1), (b, 0.5, 1)]).value)
    assert rate_match(b, a, 1, 2, 1) == (after_b, after_a)


def test_a_clear_favourite_loses_points_by_winning_two_to_one():
    favourite, outsider = rate_match(Rating(1800, 60), Rating(1500, 60), 2, 1, 0)
    assert favourite.value < 1800
    assert outsider.value > 1500


def test_a_match_without_games_changes_nothing():
    assert rate_match(Rating(1600), Rating(), 0, 0, 0) == (Rating(1600), Rating())


def test_chances():
    a, b = Rating(1700, 80), Rating(1500, 60)
    game = game_chance(a, b)
    assert game == pytest.approx(0.7497, abs=0.0001)
    assert game + game_chance(b, a) == pytest.approx(1)
    assert match_chance(a, b, 1) == pytest.approx(game)
    assert match_chance(a, b, 3) == pytest.approx(game**2 * (3 - 2 * game))
    assert match_chance(a, a, 7) == pytest.approx(0.5)


def test_a_ledger_grows_both_ratings_before_a_match():
    stored = Rating(1600, 70)
    before, after = Ledger({1: (stored, 5.0)}).play(1, 2, 2, 0, 0, 35.5)
    assert before == (after_idle(stored, 30.5), Rating())
    assert after == rate_match(*before, 2, 0, 0)


def test_a_ledger_resumed_from_stored_ratings_equals_a_recomputation():
    random = Random(1)
    whole, stored = Ledger(), {}
    for number in range(300):
        match = *random.sample(range(8), 2), 2, random.randrange(2), random.randrange(2), number / 3
        resumed = Ledger(stored)
        assert resumed.play(*match) == whole.play(*match)
        stored = resumed.players
    assert stored == whole.players


@pytest.mark.parametrize("wins", [2, 8, 50])
def test_absurd_results_leave_ratings_finite(wins):
    ledger, random = Ledger(), Random(wins)
    for day in range(2000):
        _, after = ledger.play(*random.sample(range(3), 2), wins, 0, 0, day)
        assert all(math.isfinite(rating.value) and 0 < rating.deviation <= 200 for rating in after)
        assert 0 < game_chance(*after) < 1
