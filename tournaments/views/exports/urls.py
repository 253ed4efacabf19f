from django.urls import path

from tournaments.views.exports import downloads

urlpatterns = [
    path("tournaments/<int:pk>/export/<str:what>", downloads.tournament_export, name="tournament-export"),
    path("players/<int:pk>/games.agn", downloads.player_games, name="player-games"),
    path("ratings.csv", downloads.ratings_export, name="ratings-export"),
]
