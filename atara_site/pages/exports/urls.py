from django.urls import path

from atara_site.pages.exports import downloads

urlpatterns = [
    path("tournaments/<int:pk>/export/<str:what>", downloads.tournament_export, name="tournament-export"),
    path("seasons/<int:pk>/export/<str:what>", downloads.season_export, name="season-export"),
    path("players/<int:pk>/games.agn", downloads.player_games, name="player-games"),
    path("games.agn", downloads.club_games, name="club-games"),
    path("ratings.csv", downloads.ratings_export, name="ratings-export"),
]
