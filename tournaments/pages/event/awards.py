"""What a tournament's page shows of its categories, teams and prizes."""

from dataclasses import replace
from typing import Any

from tournaments.awards.queries import EventHonours, standings_within
from tournaments.awards.wording import team_ranking, winners
from tournaments.models import Tournament
from tournaments.pages.event.standings import Table


def awards_context(tournament: Tournament, table: Table, asked: str, *, whole: bool) -> dict[str, Any]:
    """`table` is the one being shown, of the `whole` event or of a phase. It gives way to the asked category's."""
    honours, standings = EventHonours(tournament), [row.standing for row in table.rows]
    if whole:
        honours.standings = standings
    if category := honours.category_named(asked):
        rows = {row.standing.player: row for row in table.rows}
        within = standings_within(standings, honours.members[category])
        table = replace(table, rows=[replace(rows[each.player], standing=each) for each in within])
    return {
        "standings": table,
        "category": category,
        "honours": honours,
        "teams": team_ranking(honours),
        "winners": winners(honours) if honours.final else [],
    }
