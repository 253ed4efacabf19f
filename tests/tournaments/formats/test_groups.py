from itertools import combinations

import pytest

from tests.tournaments.formats.hall import Hall
from tournaments.formats import PlaceIn, Vacancy


def tables(hall):
    return {stage: [row.player for row in rows] for stage, rows in hall.format.tables(hall.event).items()}


def first_round(hall):
    return [slot for slot in hall.resolve().slots if slot.key[:2] == ("main", 1)]


def meeting_rounds(hall):
    """The knockout round in which each two qualifiers of one group could meet."""
    sources = [source for slot in first_round(hall) for source in slot.sources]
    places = [(line, source.group) for line, source in enumerate(sources) if isinstance(source, PlaceIn)]
    return [(a ^ b).bit_length() for (a, group), (b, other) in combinations(places, 2) if group == other]


def test_seeds_snake_into_the_groups():
    assert tables(Hall("groups-knockout", 10, groups=3)) == {
        "group-A": [1, 6, 7],
        "group-B": [2, 5, 8],
        "group-C": [3, 4, 9, 10],
    }


def test_groups_beyond_z_have_two_letters():
    assert list(tables(Hall("groups-knockout", 56, groups=28)))[-3:] == ["group-Z", "group-AA", "group-AB"]


@pytest.mark.parametrize("groups", range(1, 21))
def test_two_qualifiers_of_a_group_can_meet_again_only_in_the_final(groups):
    hall = Hall("groups-knockout", 3 * groups, groups=groups, qualifiers=2)
    assert meeting_rounds(hall) == [hall.resolve().slots[-1].key.round] * groups


@pytest.mark.parametrize(("groups", "qualifiers"), [(2, 3), (2, 4), (3, 3), (4, 3), (4, 4), (5, 3), (8, 4)])
def test_more_qualifiers_do_not_meet_again_at_once(groups, qualifiers):
    assert min(meeting_rounds(Hall("groups-knockout", 5 * groups, groups=groups, qualifiers=qualifiers))) > 1


def test_the_knockout_fills_only_when_every_group_has_ended():
    hall = Hall("groups-knockout", 6, groups=2, qualifiers=2)
    *others, last = hall.ready()
    for slot in others:
        hall.beat(*sorted(slot.seats))
    assert not hall.resolve().places_settled
    assert not any(slot.players for slot in first_round(hall))
    hall.beat(*sorted(last.seats))
    assert hall.resolve().places_settled
    assert [slot.seats for slot in first_round(hall)] == [(1, 3), (2, 4)]


def test_the_best_group_winners_get_the_byes():
    hall = Hall("groups-knockout", 9, groups=3, qualifiers=2)
    hall.play_ready()
    assert [slot.winner for slot in first_round(hall) if Vacancy.BYE in slot.seats] == [1, 2]


def test_a_withdrawal_from_the_knockout_leaves_the_group_tables_standing():
    hall = Hall("groups-knockout", 8, groups=2, qualifiers=2)
    hall.play_ready()
    before = hall.format.tables(hall.event)
    hall.withdraw(1)
    assert hall.finish().champion == 2
    assert hall.format.tables(hall.event) == before
    assert hall.ranks() == {2: 1, 3: 2, 1: 3, 4: 3, 5: 5, 6: 5, 7: 7, 8: 7}


def test_whoever_withdraws_before_the_groups_end_does_not_qualify():
    hall = Hall("groups-knockout", 6, groups=2, qualifiers=2)
    hall.beat(1, 4)
    hall.beat(1, 5)
    for player in (1, 3, 6):
        hall.withdraw(player)
    hall.play_ready()
    assert tables(hall)["group-A"] == [1, 4, 5]
    assert [slot.seats for slot in first_round(hall)] == [(4, Vacancy.BYE), (2, 5)]


def test_seed_decides_a_place_between_players_level_on_everything():
    hall = Hall("groups-knockout", [30, 20, 10], groups=1, qualifiers=2)
    for slot in hall.ready():
        hall.enter(slot, (1, 1))
    assert first_round(hall)[0].seats == (30, 20)
