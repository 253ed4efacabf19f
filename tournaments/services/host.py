"""A tournament as the host of its matches."""

from games.models import Match
from games.services.previews import Watcher
from tournaments.models import Fixture
from tournaments.services.consequences import watch_tournament
from tournaments.services.locks import lock
from tournaments.services.progress import advance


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
        return advance(self.tournament)

    def watch(self) -> Watcher:
        return watch_tournament(self.tournament)
