from itertools import combinations

import pytest

from tests.tournaments.formats.hall import Hall
from tournaments.formats import FORMATS, Vacancy
from tournaments.formats.brackets import rounds_for, seed_order
from tournaments.formats.chain import Link, problems, shortenings
from tournaments.formats.groups import group_stage
from tournaments.formats.qualifying import feeders, next_draw, ties_at_cut


def tables(hall):
    return {stage: [row.player for row in rows] for stage, rows in hall.format.tables(hall.event).items()}


def draw(hall, players, gone=()):
    return next_draw(hall.format.tables(hall.event), players, gone)


def meeting_rounds(groups, qualifiers):
    """The knockout round in which each two qualifiers of one group could meet."""
    players = groups * qualifiers
    order, sources = seed_order(rounds_for(players)), feeders(tuple(map(group_stage, range(groups))), players)
    places = [(order.index(seed), source.group) for seed, source in enumerate(sources, start=1)]
    return [(a ^ b).bit_length() for (a, group), (b, other) in combinations(places, 2) if group == other]


@pytest.mark.parametrize("name", ["groups-knockout", "round-robin"])
def test_seeds_snake_into_the_groups(name):
    assert tables(Hall(name, 10, groups=3)) == {"group-A": [1, 6, 7], "group-B": [2, 5, 8], "group-C": [3, 4, 9, 10]}


def test_groups_beyond_z_have_two_letters():
    assert list(tables(Hall("groups-knockout", 56, groups=28)))[-3:] == ["group-Z", "group-AA", "group-AB"]


@pytest.mark.parametrize("groups", range(1, 21))
def test_two_qualifiers_of_a_group_can_meet_again_only_in_the_final(groups):
    assert meeting_rounds(groups, 2) == [rounds_for(2 * groups)] * groups


@pytest.mark.parametrize(("groups", "qualifiers"), [(2, 3), (2, 4), (3, 3), (4, 3), (4, 4), (5, 3), (8, 4)])
def test_more_qualifiers_do_not_meet_again_at_once(groups, qualifiers):
    assert min(meeting_rounds(groups, qualifiers)) > 1


def test_the_best_group_winners_get_the_top_seeds_and_so_the_byes():
    hall = Hall("groups-knockout", 9, groups=3, qualifiers=2)
    hall.play_ready()
    assert draw(hall, 6)[:3] == (1, 2, 3)


def test_whoever_withdraws_before_the_groups_end_does_not_qualify():
    hall = Hall("groups-knockout", 6, groups=2, qualifiers=2)
    hall.beat(1, 4)
    hall.beat(1, 5)
    for player in (1, 3, 6):
        hall.withdraw(player)
    hall.play_ready()
    assert tables(hall)["group-A"] == [1, 4, 5]
    assert draw(hall, 4, gone={1, 3, 6}) == (4, 2, 5, Vacancy.BYE)


def test_seed_decides_a_place_between_players_level_on_everything():
    hall = Hall("groups-knockout", [30, 20, 10], groups=1, qualifiers=2)
    for slot in hall.ready():
        hall.enter(slot, (1, 1))
    assert draw(hall, 2) == (30, 20)
    [tie] = ties_at_cut(hall.format.tables(hall.event), 2, ())
    assert (tie.through, tie.out, str(tie.why)) == (20, 10, "Nothing parts them but the better seed.")


@pytest.mark.parametrize(
    ("first", "options", "players", "field", "cause"),
    [
        ("swiss", {}, 8, 6, "A top 8 needs at least 8 players, and there are 6."),
        ("swiss", {}, 1, None, "At least 2 players must go through, not 1."),
        (
            "round-robin",
            {"groups": 3},
            4,
            None,
            "The same number go through from each of 3 groups, so 4 in all cannot.",
        ),
    ],
)
def test_an_impossible_cut_names_its_cause(first, options, players, field, cause):
    [problem] = problems([Link(FORMATS[first], options), Link(FORMATS["single-elimination"], {}, players)], field)
    assert (problem.phase, problem.option, str(problem.sentence)) == (2, "players", cause)


def test_a_small_turnout_can_be_met_by_fewer_rounds_and_a_smaller_cut():
    links = [Link(FORMATS["swiss"], {"rounds": 5}), Link(FORMATS["single-elimination"], {}, 8)]
    assert [(each.option, each.fix) for each in shortenings(links, 4)] == [("rounds", 3), ("players", 4)]
    assert shortenings(links, 1) == shortenings(links, 8) == []
