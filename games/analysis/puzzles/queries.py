"""The puzzles on offer."""

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from games.analysis.queries import games_in_force
from games.models import Match, Player, Puzzle

# The puzzle of the day is one of the latest so many.
RECENT = 30


def puzzles_in_force() -> QuerySet[Puzzle]:
    return Puzzle.objects.filter(Exists(games_in_force().filter(pk=OuterRef("game"))))


def listed_puzzles(wins_in: int | None = None, missed_by: Player | None = None) -> QuerySet[Puzzle]:
    """The newest first. A position that came up again, perhaps turned or mirrored, is listed once."""
    puzzles = puzzles_in_force().filter(wins_in=wins_in) if wins_in else puzzles_in_force()
    if missed_by:
        as_first = Q(game__match__first=missed_by, first_to_play=True)
        puzzles = puzzles.filter(as_first | Q(game__match__second=missed_by, first_to_play=False), missed=True)
    listed = puzzles.filter(~Exists(puzzles.filter(key=OuterRef("key"), pk__lt=OuterRef("pk"))))
    # Says nothing new, but has the database start from the player's matches.
    return listed.filter(game__match__in=Match.objects.of(missed_by)) if missed_by else listed


def without_spoilers(puzzles: QuerySet[Puzzle]) -> QuerySet[Puzzle]:
    """For showing them side by side: the last turn of a win in two would give away its first."""
    beginning = puzzles.filter(game=OuterRef("game"), ply=OuterRef("ply") - 2, wins_in=2, missed=False)
    return puzzles.filter(~Exists(beginning))


def puzzle_of_the_day() -> Puzzle | None:
    recent = list(listed_puzzles(wins_in=2)[:RECENT]) or list(listed_puzzles()[:RECENT])
    # By a number of its own, so that the day's choice seldom changes as new puzzles arrive.
    day = timezone.localdate().toordinal()
    return min(recent, key=lambda puzzle: hash((day, puzzle.key)), default=None)
