"""A Swiss round that is waiting to be reviewed."""

from dataclasses import dataclass
from typing import NamedTuple

from games.base.refusals import say
from games.models import Player
from tournaments.formats import PAIRING_NOTES
from tournaments.models import Pairing, Tournament
from tournaments.play import places, queries
from tournaments.play.services.rounds import draft_warnings


class DraftRow(NamedTuple):
    pairing: Pairing
    seats: list[tuple[Player, float]]
    warnings: list[str]
    notes: list[str]


@dataclass(frozen=True)
class Draft:
    number: int
    rows: list[DraftRow]
    warnings: list[str]

    @property
    def has_warnings(self) -> bool:
        return bool(self.warnings) or any(row.warnings for row in self.rows)


def draft_of(tournament: Tournament) -> Draft | None:
    pairings = list(queries.pairings(tournament, drafts=True).filter(draft=True))
    if not pairings or tournament.status != Tournament.Status.RUNNING:
        return None
    points = {row.player: row.points for row in places.phase_standings(tournament.phase)}
    warnings = draft_warnings(tournament.phase)
    rows = []
    for pairing in pairings:
        own = [warning for warning in warnings if pairing.first_id in warning.players]
        warned = {warning.code for warning in own}
        rows.append(
            DraftRow(
                pairing,
                [(player, points[player.pk]) for player in (pairing.first, pairing.second) if player],
                [say(warning.sentence) for warning in own],
                [say(PAIRING_NOTES[note]) for note in pairing.notes if note not in warned],
            )
        )
    return Draft(pairings[0].round, rows, [say(warning.sentence) for warning in warnings if not warning.players])
