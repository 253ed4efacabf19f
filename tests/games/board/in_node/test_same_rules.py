"""The browser's rules and drawing against Python's."""

import re
from itertools import combinations, product
from random import Random

import pytest
from django.utils import translation

from games.base.refusals import say
from games.board.browser_wording import browser_wording
from games.board.diagram import draw
from games.rules import (
    HOUSE_RULES,
    RING_COUNTS,
    SECTOR_COUNTS,
    IllegalTurn,
    Placement,
    Position,
    Rotation,
    Side,
    Slide,
    Variant,
)
from games.rules.faults import why_illegal
from games.rules.playout import play_out
from tests.games.rules.test_cases import cases

EVERY_SET_OF_RULES = [rules for count in range(5) for rules in combinations(HOUSE_RULES, count)]
# Two games on each of the 1,056 variants. Random play on a large board can go on for long, so it is cut short.
MOST_PLIES = 30


def random_game(start, rng):
    """Each position, with its legal turns and the one that was played. Wins are taken, so that many games end."""
    position = start
    for ply in range(MOST_PLIES + 1):
        options = list(position.successors())
        wins = [option for option in options if option[1].connected]
        slides = [option for option in options if isinstance(option[0], Slide)]
        turn, following = rng.choice(wins or rng.choice([slides, slides, options]) or options or [(None, None)])
        yield position, [option[0] for option in options], turn if ply < MOST_PLIES else None
        if not (position := following):
            return


def likely_mistakes(position, rng):
    variant, own = position.variant, position.pieces(position.to_play) or ("a1",)
    origin, last = rng.choice(own), position.previous_turn(position.to_play)
    cells = [*position.cells, "a40", "k1"]
    return [
        Placement(rng.choice(cells[: variant.sectors + 2] if position.placing else cells)),
        Slide(origin, rng.choice(position.range_of(origin))),
        Slide(last.target, last.origin) if isinstance(last, Slide) else Slide(*rng.sample([*cells, *own * 40], 2)),
        Rotation(rng.choice([origin[0].replace("O", "k"), "b"]), rng.randint(-variant.sectors, variant.sectors)),
    ]


def facts(position, legal, tried):
    outcome = position.outcome
    return {
        "position": str(position),
        "legal": sorted(map(str, legal)),
        "connections": [len(position.connections(side)) for side in Side],
        "result": outcome.result if outcome else "*",
        "termination": outcome and outcome.termination,
        "codes": [None if position.after(turn) else why_illegal(position, turn).code for turn in tried],
    }


@pytest.mark.parametrize("name", ["rulebook", "positions"])
def test_worked_positions(ask, name):
    keys = ("position", "legal", "connections", "result", "termination")
    for case in cases(name):
        found = ask("facts", case["position"])
        assert [found[key] for key in keys] == [case[key] for key in keys]


def test_counts_of_turns(ask):
    for case in cases("perft"):
        assert [ask("perft", case["position"], depth + 1) for depth in range(len(case["nodes"]))] == case["nodes"]


@pytest.mark.slow
@pytest.mark.parametrize("rings", RING_COUNTS)
def test_every_position_of_random_games_on_every_variant(ask, rings):
    rng, endings = Random(rings), set()
    for sectors, rules, first in product(SECTOR_COUNTS, EVERY_SET_OF_RULES, Side):
        start, steps, expected = Position.start(Variant(rings, sectors, rules), first), [], []
        for position, legal, turn in random_game(start, rng):
            tried = likely_mistakes(position, rng)
            steps.append([list(map(str, tried)), turn and str(turn)])
            expected.append(facts(position, legal, tried))
        assert ask("game", str(start), steps) == expected
        endings.add(expected[-1]["termination"])
    assert "connection" in endings


@pytest.mark.parametrize("language", ["en", "es"])
def test_each_reason_is_given_in_the_same_words_with_the_same_cells(ask, language):
    rng = Random(1)
    tried = [(Position.parse(case["position"]), case["turn"]) for case in cases("illegal")]
    for position in (Position.parse(case["position"]) for case in cases("positions")):
        tried += [(position, str(turn)) for _ in range(3) for turn in likely_mistakes(position, rng)]
    illegal, expected = [], []
    with translation.override(language):
        for position, turn in tried:
            try:
                position.play(turn)
            except IllegalTurn as error:
                if error.code != "unreadable":
                    illegal.append([str(position), turn])
                    expected.append([error.code, list(error.cells), say(error.sentence)])
        assert ask("faults", browser_wording(), illegal) == expected
    assert {code for code, *_ in expected} >= {case["code"] for case in cases("illegal")} - {"unreadable"}


@pytest.mark.parametrize("variant", ["4x16", "3x12-jump", "6x22-striped"])
def test_the_board_is_drawn_as_the_server_draws_it(ask, variant):
    """The two languages round a half differently, so a number may be out by one."""
    number = re.compile(r"-?[0-9]+")
    position = Position.start(Variant.parse(variant))
    for turn in play_out(position, Random(3))[:60]:
        position = position.play(turn)
        svg = draw(position, last_turn=turn, faulty=["a2"], ranges=Side, connections=True)
        expected = svg.partition(">")[2].removesuffix("</svg>")
        marks = {"lastTurn": str(turn), "faulty": ["a2"], "ranges": ["red", "green"], "connections": True}
        found = ask("draw", str(position), marks)
        assert number.split(found) == number.split(expected)
        assert list(map(int, number.findall(found))) == pytest.approx(list(map(int, number.findall(expected))), abs=1)
