from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class TournamentsConfig(AppConfig):
    name = "tournaments"
    verbose_name = _("Tournaments")

    def ready(self) -> None:
        from games.services.hosts import HOSTS
        from tournaments.services.host import TournamentHost
        from tournaments.services.seating import HOST

        HOSTS[HOST] = TournamentHost
