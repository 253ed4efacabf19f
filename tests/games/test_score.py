import pytest

from games.score import Score


@pytest.mark.parametrize(
    ("score", "winner"),
    [
        (Score((2, 1)), 0),
        (Score((0, 1), cut_short=True), 1),
        (Score((1, 1), cut_short=True), None),
        (Score(forfeit=(True, False)), 1),
        (Score(forfeit=(True, True)), None),
    ],
)
def test_who_wins(score, winner):
    assert score.problem(best_of=3, needs_winner=False) is None
    assert score.winner == winner


def test_a_knockout_needs_a_winner_unless_both_forfeit():
    assert "needs a winner" in str(Score((1, 1), cut_short=True).problem(best_of=3, needs_winner=True))
    assert Score(forfeit=(True, True)).problem(best_of=3, needs_winner=True) is None


def test_the_wins_needed_follow_the_length():
    assert Score((3, 2)).problem(best_of=5, needs_winner=True) is None
    assert "cut short" in str(Score((2, 0)).problem(best_of=5, needs_winner=True))
    assert "cannot end 2–0" in str(Score((2, 0)).problem(best_of=1, needs_winner=True))
