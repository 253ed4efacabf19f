"""Tournament formats as pure functions of an `Event`: who plays whom, who stands where, and why."""

from collections.abc import Mapping

from tournaments.formats.base import Format
from tournaments.formats.double_elimination import DoubleElimination
from tournaments.formats.event import DraftWarning, Draw, Event, Outcome, Pair, SlotKey
from tournaments.formats.groups_knockout import GroupsKnockout
from tournaments.formats.options import Forecast, Option, Problem
from tournaments.formats.round_robin import RoundRobin
from tournaments.formats.single_elimination import SingleElimination
from tournaments.formats.slots import LoserOf, PlaceIn, Resolution, Seat, Seed, Slot, Source, Vacancy, WinnerOf
from tournaments.formats.standings import Standing
from tournaments.formats.swiss import PAIRING_NOTES, Swiss
from tournaments.formats.tiebreaks import TIEBREAKS, Term

FORMATS: Mapping[str, Format] = {
    each.name: each for each in (SingleElimination(), DoubleElimination(), RoundRobin(), Swiss(), GroupsKnockout())
}
OPTIONS: Mapping[str, Option] = {option.name: option for each in FORMATS.values() for option in each.options}

__all__ = [
    "FORMATS",
    "OPTIONS",
    "PAIRING_NOTES",
    "TIEBREAKS",
    "DraftWarning",
    "Draw",
    "Event",
    "Forecast",
    "Format",
    "LoserOf",
    "Option",
    "Outcome",
    "Pair",
    "PlaceIn",
    "Problem",
    "Resolution",
    "Seat",
    "Seed",
    "Slot",
    "SlotKey",
    "Source",
    "Standing",
    "Term",
    "Vacancy",
    "WinnerOf",
]
