"""What a player's matches and games add up to."""

from collections import Counter, defaultdict
from datetime import datetime
from typing import NamedTuple

from django.db.models import QuerySet

from games.models import Game, Match, Player
from games.score import Score


class Tally(NamedTuple):
    won: int
    drawn: int
    lost: int

    @classmethod
    def of(cls, outcomes: list[str]) -> "Tally":
        counts = Counter(outcomes)
        return cls(counts["won"], counts["drawn"], counts["lost"])

    @property
    def total(self) -> int:
        return self.won + self.drawn + self.lost


class Encounter(NamedTuple):
    played_at: datetime
    match: int
    rival: int
    outcome: str
    forfeit: bool


def outcome_for(score: Score, side: int) -> str:
    if score.winner is None:
        return "drawn" if score.played else "lost"
    return "won" if score.winner == side else "lost"


class Career:
    """Reads the player's own matches once, as plain rows.

    It sorts them out here because a database that is also asked for a status may walk every finished match.
    """

    def __init__(self, player: Player) -> None:
        self.player = player
        self._own = Match.objects.of(player)
        self.finished: list[Encounter] = []
        self.open: list[int] = []
        rows = self._own.values_list(
            *("pk", "first", "second", "status", "played_at"),
            *("result__first_wins", "result__second_wins", "result__first_forfeits", "result__second_forfeits"),
        )
        for pk, first, second, status, played_at, *result in rows:
            if status == Match.Status.FINISHED:
                side = int(second == player.pk)
                score = Score((result[0], result[1]), forfeit=(result[2], result[3]))
                rival = first if side else second
                self.finished.append(Encounter(played_at, pk, rival, outcome_for(score, side), not score.played))
            elif status in Match.OPEN:
                self.open.append(pk)
        self.finished.sort(reverse=True)
        self.open.sort()

    def record(self) -> Tally:
        return Tally.of([each.outcome for each in self.finished if not each.forfeit])

    def head_to_head(self) -> list[tuple[int, Tally]]:
        """Against each rival, the most often met first. A forfeit is no meeting."""
        outcomes = defaultdict(list)
        for each in self.finished:
            if not each.forfeit:
                outcomes[each.rival].append(each.outcome)
        return sorted(((rival, Tally.of(own)) for rival, own in outcomes.items()), key=lambda row: -row[1].total)

    def games(self) -> QuerySet[Game]:
        return Game.objects.current().filter(match__in=self._own.exclude(status=Match.Status.VOID))

    def by_colour(self) -> tuple[Tally, Tally]:
        """As Red and as Green. Only a record says who had which colour."""
        outcomes: dict[bool, list[str]] = {True: [], False: []}
        counted = self.games().filter(valid=True).exclude(result="*").order_by()
        for first, first_is_red, result in counted.values_list("match__first", "first_is_red", "result"):
            red = (first == self.player.pk) == first_is_red
            outcomes[red].append("drawn" if result == "1/2-1/2" else "won" if (result == "1-0") == red else "lost")
        return Tally.of(outcomes[True]), Tally.of(outcomes[False])
