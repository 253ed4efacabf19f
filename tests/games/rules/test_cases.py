"""The rules against worked positions, counts of turns and illegal turns."""

import json
from pathlib import Path

import pytest

from games.rules import IllegalTurn, Position, Side

CASES = Path(__file__).parents[2] / "cases"


def cases(name):
    return [json.loads(line) for line in (CASES / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()]


def perft(position, depth):
    return sum(perft(after, depth - 1) for _, after in position.successors()) if depth else 1


@pytest.mark.parametrize("name", ["rulebook", "positions"])
def test_positions(name):
    for case in cases(name):
        position = Position.parse(case["position"])
        outcome = position.outcome
        found = {
            "position": str(position),
            "legal": sorted(map(str, position.legal_turns())),
            "connections": [len(position.connections(side)) for side in Side],
            "result": outcome.result if outcome else "*",
            "termination": outcome and outcome.termination,
        }
        assert found == {key: case[key] for key in found}


@pytest.mark.parametrize("case", cases("perft"), ids=lambda case: case["position"])
def test_counts_of_turns(case):
    position = Position.parse(case["position"])
    assert [perft(position, depth + 1) for depth in range(len(case["nodes"]))] == case["nodes"]


@pytest.mark.parametrize("case", cases("illegal"), ids=lambda case: f"{case['code']} {case['turn']}")
def test_illegal_turns(case):
    position = Position.parse(case["position"])
    with pytest.raises(IllegalTurn) as refusal:
        position.play(case["turn"])
    assert refusal.value.code == case["code"]
    assert set(refusal.value.cells) <= set(position.cells)
