"""One pairing as it is shown: a box in a bracket, or a line in a round."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import gettext as _

from games.models import Match
from games.refusals import say
from tournaments.formats import (
    PAIRING_NOTES,
    Event,
    LoserOf,
    Outcome,
    PlaceIn,
    Slot,
    SlotKey,
    Source,
    Vacancy,
    WinnerOf,
)
from tournaments.models import Tournament
from tournaments.queries import players_of


class Entrant(NamedTuple):
    pk: int
    name: str
    url: str
    seed: str
    withdrawn: bool


@dataclass(frozen=True)
class Side:
    """`name` is the player's, or says who will stand here. `state` is won, lost, vacant or empty."""

    name: str
    player: Entrant | None = None
    score: str = ""
    state: str = "vacant"

    @property
    def seed(self) -> str:
        return self.player.seed if self.player else ""

    @property
    def withdrawn(self) -> bool:
        return self.player is not None and self.player.withdrawn


@dataclass(frozen=True)
class Box:
    slot: Slot
    sides: tuple[Side, Side]
    url: str
    table: str
    status: str
    remark: str
    score: str
    notes: list[str]

    @property
    def is_bye(self) -> bool:
        return Vacancy.BYE in self.slot.seats

    @property
    def is_empty(self) -> bool:
        """Nobody can ever stand here; a bracket keeps the space."""
        return self.slot.seats == (Vacancy.BYE, Vacancy.BYE)


class _Stored(NamedTuple):
    table: int | None = None
    match: int | None = None
    status: str | None = None
    cut_short: bool | None = None
    notes: tuple[str, ...] = ()


def entrants_of(tournament: Tournament, event: Event) -> dict[int, Entrant]:
    players = players_of(tournament)
    return {
        pk: Entrant(pk, players[pk].public_name, players[pk].get_absolute_url(), str(seed), pk in event.withdrawn)
        for seed, pk in enumerate(event.seeds, start=1)
    }


class Boxes:
    """Makes the box of any slot of one tournament."""

    def __init__(
        self,
        tournament: Tournament,
        event: Event,
        entrants: Mapping[int, Entrant],
        round_names: Mapping[tuple[str, int], str],
    ) -> None:
        self.rules, self.event, self.entrants, self.round_names = tournament.rules, event, entrants, round_names
        rows = tournament.pairings.published().order_by()
        columns = ("stage", "round", "index", "table", "match", "match__status", "match__result__cut_short", "notes")
        self.stored = {SlotKey(*row[:3]): _Stored(*row[3:]) for row in rows.values_list(*columns)}

    def of(self, slot: Slot) -> Box:
        stored = self.stored.get(slot.key, _Stored())
        players = slot.players
        outcome = self.event.result(slot.key, *players) if slot.decided and len(players) == 2 else None
        first, second = (self._side(slot, place, outcome) for place in (0, 1))
        return Box(
            slot=slot,
            sides=(first, second),
            url=reverse("match", args=[stored.match]) if stored.match else "",
            table=str(stored.table or ""),
            status=stored.status or "",
            remark=_remark(stored, outcome),
            score=("/" if outcome.forfeit else "–").join((first.score, second.score)) if outcome else "",
            notes=[say(PAIRING_NOTES[note]) for note in stored.notes],
        )

    def _side(self, slot: Slot, place: int, outcome: Outcome | None) -> Side:
        seat = slot.seats[place]
        if seat is Vacancy.BYE:
            return Side(_("Bye"))
        if not isinstance(seat, int):
            return Side(self._awaited(slot, slot.sources[place] if slot.sources else None))
        player = self.entrants[seat]
        if outcome is None:
            return Side(player.name, player, state="")
        score = str(outcome.score[outcome.players.index(seat)])
        if outcome.forfeit:
            score = "−" if seat in outcome.forfeit else "+"
        drawn = outcome.winner is None and not outcome.forfeit
        return Side(player.name, player, score, "" if drawn else "won" if outcome.winner == seat else "lost")

    def _awaited(self, slot: Slot, source: Source | None) -> str:
        """Where a player will come from, unless the bracket's lines already say so."""
        if isinstance(source, PlaceIn):
            group = say(self.rules.stage_label(source.group))
            return _("%(group)s, place %(place)s") % {"group": group, "place": source.place}
        if isinstance(source, LoserOf):
            return _("Loser: %(round)s") % {"round": self.round_names[source.slot[:2]]}
        if isinstance(source, WinnerOf) and source.slot.stage != slot.key.stage:
            return _("Winner: %(round)s") % {"round": self.round_names[source.slot[:2]]}
        return _("To be decided")


def _remark(stored: _Stored, outcome: Outcome | None) -> str:
    if outcome and outcome.forfeit:
        return _("Forfeit") if outcome.winner else _("Double forfeit")
    if outcome and stored.cut_short:
        return _("Cut short")
    if stored.status in (Match.Status.REPORTED, Match.Status.DISPUTED, Match.Status.VOID):
        return str(Match.Status(stored.status).label)
    return ""
