"""The layout of groups, and of the knockout that their qualifiers enter."""

from functools import lru_cache
from itertools import chain
from string import ascii_uppercase

from tournaments.formats.berger import rounds_to_meet_all
from tournaments.formats.brackets import bracket, rounds_for, seed_order
from tournaments.formats.event import MAIN
from tournaments.formats.matching import cheapest_matching
from tournaments.formats.round_robin import all_play_all
from tournaments.formats.slots import Layout, PlaceIn, Seed

GROUP_PREFIX = "group-"


def group_stage(index: int) -> str:
    """Groups are lettered like a spreadsheet's columns: A to Z, then AA."""
    lap, letter = divmod(index, len(ascii_uppercase))
    return (group_stage(lap - 1) if lap else GROUP_PREFIX) + ascii_uppercase[letter]


def snake(field: int, groups: int) -> dict[str, list[int]]:
    """Each group's seed numbers, dealt to and fro: A B C C B A A B C."""
    stages = [group_stage(index) for index in range(groups)]
    deal = stages + stages[::-1]
    members: dict[str, list[int]] = {stage: [] for stage in stages}
    for place in range(field):
        members[deal[place % len(deal)]].append(place + 1)
    return members


def group_rounds(field: int, groups: int) -> int:
    largest = -(-field // groups)
    return rounds_to_meet_all(largest)


@lru_cache(maxsize=32)
def groups_layout(field: int, groups: int) -> Layout:
    return tuple(chain(*(all_play_all(stage, seeds, field + 1) for stage, seeds in snake(field, groups).items())))


@lru_cache(maxsize=32)
def knockout_layout(field: int, groups: int, qualifiers: int) -> Layout:
    order = seed_order(rounds_for(groups * qualifiers))
    places = _place_qualifiers(order, groups, qualifiers)
    entrants = [places.get(line, Seed(field + 1)) for line in range(len(order))]
    return tuple(chain(*bracket(MAIN, entrants, group_rounds(field, groups))))


def _place_qualifiers(order: list[int], groups: int, qualifiers: int) -> dict[int, PlaceIn]:
    """Who starts on each line of the bracket, counted from the top.

    The winners take the top seeds in group order. Each later place takes the next seeds, shared out so that
    players from one group meet again as late as they can.
    """
    lines = sorted(range(len(order)), key=order.__getitem__)
    taken = [[line] for line in lines[:groups]]
    rounds = rounds_for(len(order))
    for place in range(1, qualifiers):
        free = lines[place * groups : (place + 1) * groups]
        costs = {}
        for group, mates in enumerate(taken):
            for number, line in enumerate(free):
                meetings = [(line ^ mate).bit_length() for mate in mates]
                costs[group, groups + number] = [*map(meetings.count, range(1, rounds)), (group - number) ** 2]
        for group, node in cheapest_matching(2 * groups, costs):
            taken[group].append(free[node - groups])
    return {
        line: PlaceIn(group_stage(group), place)
        for group, mates in enumerate(taken)
        for place, line in enumerate(mates, 1)
    }
