"""What the desk shows first: whatever is waiting for a person."""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from games.models import Claim, Game, Match
from tournaments.admin.desk.rounds import DeskRound, Row
from tournaments.admin.desk.scores import in_words
from tournaments.models import Tournament


class Reported(NamedTuple):
    """A match with its players' claims, each beside its score in words."""

    row: Row
    claims: list[tuple[Claim, str]]


@dataclass(frozen=True)
class Attention:
    reported: list[Reported]
    overdue: list[Row]
    missing: list[Row]
    disagreeing: list[Row]
    flagged: list[Game]

    @property
    def count(self) -> int:
        """Not missing results, which are the ordinary state of a round, nor flagged records, which may stay so."""
        return len(self.reported) + len(self.overdue) + len(self.disagreeing)


def attention(tournament: Tournament, rounds: list[DeskRound]) -> Attention:
    rows = {row.match.pk: row for each in rounds for row in each.rows if row.match}
    claims = Claim.objects.filter(standing=True, match__pairing__tournament=tournament)
    claimed = defaultdict(list)
    for claim in claims.select_related("by_player", "match__first", "match__second"):
        if claim.match_id in rows and claim.match.is_open:
            claimed[claim.match_id].append((claim, in_words(claim.match, claim.score) if claim.score else ""))
    reported = [Reported(rows[pk], made) for pk, made in claimed.items()]
    flagged = Game.objects.current().filter(valid=False, match__pairing__tournament=tournament)
    return Attention(
        reported=sorted(reported, key=lambda each: each.claims[0][0].match.status != Match.Status.DISPUTED),
        overdue=[row for row in rows.values() if row.overdue],
        missing=[row for row in rows.values() if row.is_open],
        disagreeing=[row for row in rows.values() if row.match and row.match.records_disagree],
        flagged=list(flagged.select_related("match__first", "match__second").defer("record", "review")),
    )
