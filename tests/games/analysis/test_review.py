import random
from functools import cache
from itertools import accumulate

import pytest

from games.analysis.review import review
from games.analysis.review.search import HORIZON, Search
from games.analysis.review.win_in_one import winning_turn
from games.notation import read_games, replay
from games.rules import Position, Variant
from games.rules.playout import play_out
from tests.club import RECORDS


@cache
def wins(position, turns):
    """Plain exhaustive search: can the player to move force a win in so many turns?"""
    return turns > 0 and any(loses(after, turns - 1) for _, after in position.successors())


def loses(position, turns):
    if position.outcome:
        return True
    return all(not after.outcome and wins(after, turns) for _, after in position.successors())


def plain_turning_points(positions):
    for ply in range(1, len(positions)):
        before, after = positions[ply - 1 : ply + 1]
        if wins(before, HORIZON) and not loses(after, HORIZON - 1):
            yield ply, "missed"
        if wins(after, HORIZON) and not all(wins(other, HORIZON) for _, other in before.successors()):
            yield ply, "handed"


def played(variant, seed):
    start = Position.start(Variant.parse(variant))
    turns = play_out(start, random.Random(seed))
    return turns, list(accumulate(turns, Position.play, initial=start))


def recorded(name):
    return replay(next(read_games((RECORDS / f"{name}.agn").read_bytes())))


@pytest.mark.slow
@pytest.mark.parametrize("variant", ["4x16", "3x12", "3x12-back-jump", "4x12-step-striped"])
def test_a_win_at_once_is_found_exactly_when_there_is_one(variant):
    rng, found = random.Random(1), []
    position = start = Position.start(Variant.parse(variant))
    for _ in range(2500):
        options = [after for _, after in position.successors()]
        ends = {after.outcome.termination for after in options if after.outcome}
        turn = winning_turn(position)
        assert bool(turn) == bool(ends), position
        assert not turn or position.play(turn).outcome.winner is position.to_play
        found += ends
        # Crowding the rival leads to the blockades that a random walk seldom meets.
        weighed = rng.choices([after for after in options if not after.outcome] or [start], k=2)
        position = min(weighed, key=lambda after: len(after.legal_turns()))
    assert set(found) == {"connection", "blockade"}


@pytest.mark.parametrize(("variant", "seed"), [("3x12-step", 1), ("3x12-step", 2), ("4x16", 10)])
def test_the_turning_points_are_those_of_plain_exhaustive_search(variant, seed):
    turns, positions = played(variant, seed)
    found = review(positions[0], turns)
    assert found.first_ply == 1
    assert found.points
    assert [(point.ply, point.kind) for point in found.points] == list(plain_turning_points(positions))
    for point in found.points:
        before = positions[point.ply - 1]
        root = before if point.kind == "missed" else positions[point.ply]
        line = list(accumulate(point.line, Position.play, initial=root))
        assert line[-1].outcome.winner is root.to_play
        for left, position in zip(range(point.turns_to_win, 0, -1), line[::2], strict=True):
            assert wins(position, left)
            assert not wins(position, left - 1)
        assert not wins(before.play(point.instead), HORIZON)


def test_a_forced_blockade_is_a_win():
    verdict = recorded("blockade")
    before_last = list(accumulate(verdict.turns, Position.play, initial=verdict.start))[-2]
    (turn,) = Search().line(before_last)
    assert before_last.play(turn).outcome.termination == "blockade"


def test_when_the_work_runs_out_the_review_says_where_and_claims_no_more():
    verdict = recorded("connection")
    whole, cut = review(verdict.start, verdict.turns), review(verdict.start, verdict.turns, work=4000)
    assert 1 < cut.first_ply < verdict.plies
    assert cut.points == [point for point in whole.points if point.ply >= cut.first_ply]


def test_a_game_with_no_turns_has_no_turning_points():
    assert review(Position.start(), []).points == []
