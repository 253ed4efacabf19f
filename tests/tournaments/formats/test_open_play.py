from collections import Counter
from itertools import combinations
from random import Random

import pytest

from tests.tournaments.formats.evening import Evening
from tournaments.formats import FORMATS, Event, Floor, Pair


def pairs(history, waiting, **floor):
    event = Event({}, tuple(range(1, 9)), rounds=tuple((Pair(*pair),) for pair in history))
    floor = Floor(**{"here": frozenset(waiting), "waiting": waiting, **floor})
    return [
        {pair.first, pair.second} for pair in FORMATS["open-play"].pair(Event(**vars(event) | {"floor": floor})).pairs
    ]


@pytest.mark.parametrize(
    ("history", "floor", "rival"),
    [
        ([], {}, 2),
        ([], {"ratings": {1: 1500, 2: 1700, 3: 1550, 4: 1400}}, 3),
        ([(2, 7), (3, 8)], {"ratings": {1: 1500, 2: 1500, 3: 1500, 4: 1900}}, 4),
        ([(1, 2), (1, 4), (3, 7), (3, 8), (3, 7), (1, 8), (4, 7), (2, 8)], {}, 3),
    ],
    ids=["longest wait", "nearest rating", "fewest matches", "met least"],
)
def test_whoever_has_waited_longest_plays_the_best_suited_rival(history, floor, rival):
    assert pairs(history, {1: 0, 2: 1, 3: 2, 4: 3}, free_tables=1, **floor) == [{1, rival}]


def test_two_meet_twice_running_only_when_nobody_else_is_here():
    assert pairs([(1, 2)], {1: 0, 2: 0}) == [{1, 2}]
    assert pairs([(1, 2)], {1: 0, 2: 0}, here=frozenset({1, 2, 3, 4})) == []


def test_friends_wait_for_each_other():
    friends = {"friends": frozenset({frozenset({1, 4})}), "here": frozenset({1, 2, 3, 4})}
    assert pairs([], {1: 0, 2: 1, 3: 2}, **friends) == [{2, 3}]
    assert pairs([(1, 4)], {1: 0, 2: 1, 4: 2}, **friends) == [{1, 4}]


@pytest.mark.parametrize("players", range(3, 41))
def test_nobody_waits_while_a_table_and_an_allowed_rival_are_free(players):
    random = Random(players)
    stays = {player: (random.uniform(0, 90), random.uniform(100, 240)) for player in range(1, players + 1)}
    tables = random.choice([None, *range(1, players // 2 + 1)])

    def check(floor, made, event):
        seated = [player for pair in made for player in (pair.first, pair.second)]
        assert len(set(seated)) == len(seated)
        assert set(seated) <= floor.waiting.keys()
        last = {a: b for (pair,) in event.rounds for a, b in ((pair.first, pair.second), (pair.second, pair.first))}

        def allowed(a, b):
            return len(floor.here) == 2 or (last.get(a) != b and last.get(b) != a)

        assert all(allowed(pair.first, pair.second) for pair in made)
        if floor.free_tables is None or len(made) < floor.free_tables:
            assert not any(allowed(a, b) for a, b in combinations(floor.waiting.keys() - set(seated), 2))
        else:
            assert len(made) == floor.free_tables

    assert Evening(stays, tables, lambda: random.uniform(8, 45)).play(check).matches


@pytest.mark.parametrize("players", range(3, 41))
def test_those_who_stay_equally_long_play_about_equally_often(players):
    random = Random(players)
    for tables in {1, 2, 3, players // 3, players // 2}:
        stays = dict.fromkeys(range(1, players + 1), (0, 240))
        regulars = list(stays)
        stays |= {
            100 + guest: (random.uniform(0, 100), random.uniform(120, 240)) for guest in range(random.randrange(4))
        }
        ratings = {player: random.gauss(1500, 200) for player in stays}
        evening = Evening(stays, tables, lambda: 20, ratings).play()
        played = Counter(player for match in evening.matches for player in match[2:])
        counts = [played[player] for player in regulars]
        assert max(counts) - min(counts) <= 2
