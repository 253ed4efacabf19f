"""A tournament as the host of its matches."""

from games.models import Match, Result
from games.services.previews import Watcher
from tournaments.models import Fixture
from tournaments.services.consequences import watch_tournament
from tournaments.services.locks import lock
from tournaments.services.progress import advance
from tournaments.services.swiss import field_changed


class TournamentHost:
    def __init__(self, match: Match) -> None:
        self.fixture = Fixture.objects.get(match=match.pk)
        self.tournament = lock(self.fixture.tournament_id)
        self.topic = self.tournament.topic
        self.claim_minutes = self.tournament.claim_minutes

    def record_tags(self) -> dict[str, str]:
        tags = {"Event": self.tournament.name, "Site": self.tournament.venue, "Round": str(self.fixture.round)}
        return {name: value for name, value in tags.items() if value}

    def result_changed(self) -> list[Match]:
        return field_changed(self.tournament) if self._draft_is_stale() else advance(self.tournament)

    def watch(self) -> Watcher:
        return watch_tournament(self.tournament)

    def _draft_is_stale(self) -> bool:
        """A Swiss draft rests on the points, which a correction from 2–0 to 2–1 leaves as they were."""
        if not (self.tournament.rules.pairs_by_round and self.tournament.pairings.filter(draft=True).exists()):
            return False
        latest = Result.objects.select_related("follows").filter(match=self.fixture.match_id).latest("id")
        new, old = latest.score, latest.follows and latest.follows.score
        return not (new and old) or (new.winner, new.forfeit) != (old.winner, old.forfeit)
