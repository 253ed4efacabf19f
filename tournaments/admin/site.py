"""The admin, open to organisers and scorers by their role."""

from django.contrib import admin
from django.contrib.auth.models import User
from django.http import HttpRequest

from games.admin.base import ServiceAdmin
from games.models import Club, HistoryLine, Match, Player
from games.visitors import actor_of
from tournaments.models import Tournament


class ClubAdminSite(admin.AdminSite):
    def __init__(self) -> None:
        super().__init__()
        self.disable_action("delete_selected")
        self.register([Tournament, Player, Match, HistoryLine, User, Club], ServiceAdmin)

    def has_permission(self, request: HttpRequest) -> bool:
        return actor_of(request).is_staff
