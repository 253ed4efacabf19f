"""The desk's list of tables, round by round."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta

from django.utils import timezone

from games.actors import Actor
from games.models import Match, Player, Result
from tournaments import queries
from tournaments.admin.desk.scores import Button, usual_scores
from tournaments.models import Pairing, Tournament
from tournaments.views.hall.seats import full_round_name

UNDO_OFFERED_FOR = timedelta(minutes=15)


@dataclass(frozen=True)
class Row:
    pairing: Pairing
    match: Match | None
    players: list[Player]
    just_entered: bool
    overdue: bool

    @property
    def is_open(self) -> bool:
        return bool(self.match and self.match.is_open)

    @property
    def round_key(self) -> str:
        return f"{self.pairing.stage}-{self.pairing.round}"

    @property
    def searched_text(self) -> str:
        return " ".join([str(self.pairing.table or ""), *(player.staff_name for player in self.players)])

    @property
    def buttons(self) -> list[Button]:
        return usual_scores(self.match) if self.match else []


@dataclass
class DeskRound:
    key: str
    number: int
    event_round: int
    name: str
    opens_at: datetime | None
    rows: list[Row] = field(default_factory=list)

    @property
    def missing(self) -> list[Row]:
        return [row for row in self.rows if row.is_open]

    @property
    def to_come(self) -> bool:
        return any(row.match is None and not row.pairing.bye for row in self.rows)

    @property
    def untouched(self) -> bool:
        """Whether nobody has said how any of its matches went."""
        matches = [row.match for row in self.rows if row.match]
        return all(
            match.result.source == Result.Source.WITHDRAWAL if match.result else match.status == Match.Status.READY
            for match in matches
        )


def desk_rounds(tournament: Tournament, by: Actor, overdue: set[int]) -> list[DeskRound]:
    """Rounds in play first, then those that wait for their time, then the finished ones, latest first."""
    times = {each.number: each.opens_at for each in tournament.rounds.all()}
    rounds: dict[str, DeskRound] = {}
    for pairing in queries.pairings(tournament):
        match = pairing.match
        players = list(match.players if match else filter(None, (pairing.first, pairing.second)))
        kind = tournament.rules.stage_kind(pairing.stage)
        if len(players) < (1 if pairing.bye and kind != "bracket" else 2):
            continue
        row = Row(pairing, match, players, _just_entered(match, by), pairing.pk in overdue)
        if (key := row.round_key) not in rounds:
            name, opens_at = full_round_name(tournament, pairing), times.get(pairing.event_round)
            rounds[key] = DeskRound(key, pairing.round, pairing.event_round, name, opens_at)
        rounds[key].rows.append(row)
    for each in rounds.values():
        each.rows.sort(key=lambda row: (row.pairing.table is None, row.pairing.table))
    playing = [each for each in rounds.values() if each.missing]
    rest = [each for each in rounds.values() if not each.missing]
    finished = sorted((each for each in rest if not each.to_come), key=lambda each: -each.event_round)
    return [*playing, *(each for each in rest if each.to_come), *finished]


def _just_entered(match: Match | None, by: Actor) -> bool:
    result = match.result if match else None
    if not (result and by.user and result.source == Result.Source.ENTERED):
        return False
    return result.by_user_id == by.user.pk and timezone.now() - result.created_at < UNDO_OFFERED_FOR
