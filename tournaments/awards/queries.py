"""The categories, teams and prize winners of a table."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from functools import cached_property

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.base.refusals import BadInput
from games.models import Player
from games.names import fold
from games.ratings.queries import values_before
from games.ratings.services import present_values
from games.sentence import Sentence
from tournaments.awards.placing import Award, Particulars, Placed, Team, fits, give_out, ranks_within, team_table
from tournaments.formats import Standing
from tournaments.models import Season, Tournament
from tournaments.play import places


class Honours(ABC):
    """Of a tournament or a season. Nothing is read until it is asked for."""

    owner: Tournament | Season
    # Whether the table can no longer change, short of a correction.
    final: bool
    ended_at: datetime

    @property
    @abstractmethod
    def field(self) -> QuerySet[Player]: ...

    @property
    @abstractmethod
    def opener(self) -> Tournament | None:
        """The event at whose start ratings are taken."""

    @cached_property
    @abstractmethod
    def placed(self) -> Sequence[Placed]: ...

    @cached_property
    def contenders(self) -> Sequence[Placed]:
        """Those who may take a prize."""
        return self.placed

    @cached_property
    def teams(self) -> list[Team]:
        return []

    @cached_property
    def players(self) -> dict[int, Player]:
        return {player.pk: player for player in self.field.order_by()}

    @cached_property
    def members(self) -> dict[str, set[int]]:
        """Each category's players, by its name."""
        categories = self.owner.categories
        by_rating = any("rating_below" in category for category in categories)
        ratings = ratings_at_start(self.opener, self.field) if by_rating else {}
        players = self.players.values() if categories else ()
        known = {each.pk: Particulars(each.birth_year, ratings.get(each.pk, 0), each.labels) for each in players}
        return {each["name"]: {pk for pk, who in known.items() if fits(each, who)} for each in categories}

    @cached_property
    def awards(self) -> list[Award]:
        return give_out(self.owner.prizes, self.contenders, self.members, self.teams) if self.owner.prizes else []

    def category_named(self, text: str) -> str | None:
        return next((each["name"] for each in self.owner.categories if fold(each["name"]) == fold(text)), None)

    def members_of(self, text: str) -> set[int]:
        if name := self.category_named(text):
            return self.members[name]
        message = _("%(event)s has no category “%(name)s”.") % {"event": self.owner, "name": text}
        raise BadInput("invalid", message, field="category")

    def named_in_public(self, team: Team) -> list[int]:
        """The club of a player with an alias is not public."""
        return [player for player in team.players if not self.players[player].alias]


class EventHonours(Honours):
    owner: Tournament

    def __init__(self, tournament: Tournament) -> None:
        self.owner, self.final = tournament, tournament.status == Tournament.Status.FINISHED
        self.ended_at = tournament.finished_at or timezone.now()

    @property
    def field(self) -> QuerySet[Player]:
        return Player.objects.filter(entries__tournament=self.owner)

    @property
    def opener(self) -> Tournament:
        return self.owner

    @cached_property
    def standings(self) -> list[Standing]:
        """Set it if they are at hand."""
        return places.standings(self.owner)

    @cached_property
    def placed(self) -> list[Placed]:
        return [Placed(row.rank, row.player, row.points) for row in self.standings]

    @cached_property
    def contenders(self) -> list[Placed]:
        """As for the title, nobody who withdrew; nor anybody who has yet to have a match."""
        gone = set(self.owner.entries.filter(withdrawn=True).values_list("player", flat=True))
        idle = {row.player for row in self.standings if not (row.wins or row.draws or row.losses)}
        return [row for row in self.placed if row.player not in gone and row.player not in idle]

    @cached_property
    def teams(self) -> list[Team]:
        if not self.owner.team_size:
            return []
        return team_table(self.placed, {pk: each.club for pk, each in self.players.items()}, self.owner.team_size)


def ratings_at_start(tournament: Tournament | None, players: QuerySet[Player]) -> Mapping[int, float]:
    """As noted at the draw. They are worked out where none was, or where the event counts on another day."""
    if not (tournament and tournament.started_at):
        return present_values(players)
    noted = tournament.entries.none() if tournament.played_on else tournament.entries.exclude(rating=None)
    return values_before(players, tournament.started_at) | {each.player_id: each.rating or 0 for each in noted}


def standings_within(rows: Sequence[Standing], members: Collection[int]) -> list[Standing]:
    """The reason on a row with tiebreaks compares it with the next, which may not be in the category."""
    ranks = ranks_within((Placed(row.rank, row.player, row.points) for row in rows), members)

    def why(row: Standing) -> Sentence:
        return Sentence("Place %(rank)s in the whole table.", rank=row.rank) if row.tiebreaks else row.why

    return [replace(row, rank=ranks[row.player], why=why(row)) for row in rows if row.player in ranks]
