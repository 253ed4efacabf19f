from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from games.visitors import actor_of


class ServiceAdmin(admin.ModelAdmin[Any]):
    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return actor_of(request).is_organiser
