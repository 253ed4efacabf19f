"""Categories, teams and prizes as pages, slides, sheets and spreadsheets show them."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from django.utils.formats import get_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.models import Player
from tournaments.awards.placing import Team, ranks_within
from tournaments.awards.queries import Honours


class Line(NamedTuple):
    rank: int
    name: str
    value: float
    detail: str = ""

    @property
    def points(self) -> str:
        return rounded(self.value)


class Ranking(NamedTuple):
    title: str
    lines: list[Line]


class Winner(NamedTuple):
    prize: str
    name: str
    url: str = ""
    level_with: str = ""


def rounded(points: float) -> str:
    """To two decimals at most, with the reader's mark."""
    text = f"{points:.2f}".rstrip("0").rstrip(".")
    return text.replace(".", get_format("DECIMAL_SEPARATOR")) if "." in text else text


def whole_ranking(honours: Honours) -> Ranking:
    return Ranking(_("Standings"), [Line(rank, str(honours.players[pk]), sum_) for rank, pk, sum_ in honours.placed])


def category_rankings(honours: Honours) -> Iterator[Ranking]:
    """Of the categories that have anybody in them."""
    for name, members in honours.members.items():
        if ranks := ranks_within(honours.placed, members):
            rows = (row for row in honours.placed if row.player in ranks)
            yield Ranking(name, [Line(ranks[row.player], str(honours.players[row.player]), row.points) for row in rows])


def team_ranking(honours: Honours) -> Ranking:
    return Ranking(
        _("Teams"), [Line(team.rank, team.club, team.points, _squad(honours, team)) for team in honours.teams]
    )


def rankings(honours: Honours) -> list[Ranking]:
    return [each for each in (*category_rankings(honours), team_ranking(honours)) if each.lines]


def winners(honours: Honours, name_of: Callable[[Player], str] = str) -> list[Winner]:
    """A prize that nobody can take has no name."""

    def name(who: int | Team | None) -> str:
        return who.club if isinstance(who, Team) else name_of(honours.players[who]) if who else ""

    return [
        Winner(
            award.prize["name"],
            name(award.team or award.player),
            honours.players[award.player].get_absolute_url() if award.player else "",
            ", ".join(map(name, award.level)),
        )
        for award in honours.awards
    ]


def _squad(honours: Honours, team: Team) -> str:
    names = [str(honours.players[player]) for player in honours.named_in_public(team)]
    if more := len(team.players) - len(names):
        names.append(ngettext("%(count)s not named", "%(count)s not named", more) % {"count": more})
    return ", ".join(names)
