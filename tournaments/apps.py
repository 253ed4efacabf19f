from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class TournamentsConfig(AppConfig):
    name = "tournaments"
    verbose_name = _("Tournaments")

    def ready(self) -> None:
        from games.matches.services.hosts import HOSTS
        from tournaments.play.services.host import TournamentHost
        from tournaments.play.services.seating import HOST

        HOSTS[HOST] = TournamentHost
