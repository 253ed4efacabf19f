from django.urls import path, re_path
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView
from rest_framework.routers import SimpleRouter

from games.api.errors import not_found
from games.api.matches import MatchViewSet, ResultViewSet
from games.api.ratings import RatingViewSet
from games.api.requests import ID
from tournaments.api.entries import EntryViewSet
from tournaments.api.players import PlayerViewSet
from tournaments.api.tournaments import TournamentViewSet

router = SimpleRouter()
router.register("players", PlayerViewSet, "api-player")
router.register("ratings", RatingViewSet, "api-rating")
router.register("matches", MatchViewSet, "api-match")
router.register("results", ResultViewSet, "api-result")
router.register("tournaments", TournamentViewSet, "api-tournament")
router.register(f"tournaments/(?P<id>{ID})/entries", EntryViewSet, "api-entry")

urlpatterns = [
    *router.urls,
    path("schema/", SpectacularAPIView.as_view(), name="api-schema"),
    path(
        "docs/",
        SpectacularSwaggerSplitView.as_view(url_name="api-schema", template_name="api/docs.html"),
        name="api-docs",
    ),
    re_path(r"^.*$", not_found, name="api-not-found"),
]
