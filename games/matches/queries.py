"""Matches, with what their pages and the API show."""

from collections.abc import Mapping

from django.db.models import Prefetch, QuerySet
from django.utils import timezone

from games.matches.annotations import annotated_record
from games.models import Claim, Game, Match
from games.notation.dates import write_date
from games.notation.match_tags import MatchFacts, write_match_tags
from games.players.queries import public_record


def matches() -> QuerySet[Match]:
    return Match.objects.select_related("first", "second", "result")


def whole_matches() -> QuerySet[Match]:
    """With `current_games` and `standing_claims` on each."""
    return matches().prefetch_related(
        Prefetch("games", Game.objects.current().defer("review"), to_attr="current_games"),
        Prefetch("claims", Claim.objects.filter(standing=True).select_related("by_player"), to_attr="standing_claims"),
    )


def export_id(match: Match) -> str:
    """Tells a match from those of this club and, near enough, of any other."""
    return f"{match.pk}-{int(match.created_at.timestamp())}{match.created_at.microsecond // 1000:03}"


def exported_record(game: Game, hidden: Mapping[str, set[int]] | None = None) -> str:
    """As `public_record`, with what another club needs to import it: its date, and what its match was."""
    match = game.match
    score = match.score if match.status == Match.Status.FINISHED else None
    facts = MatchFacts(match.best_of, score if game.first_is_red or not score else score.swapped(), match.rated)
    tags = write_match_tags(export_id(match), facts)
    if '[Date "' not in game.record or '[Date "?' in game.record:
        tags["Date"] = write_date(timezone.localdate(match.played_at or match.created_at))
    return public_record(game, hidden, tags, annotated_record(game))
