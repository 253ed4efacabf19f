"""Dealing a field into lettered groups."""

from string import ascii_uppercase

MOST_GROUPS = 128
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
