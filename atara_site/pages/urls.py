from django.urls import path

from atara_site.pages import front, game_search, matches, players

urlpatterns = [
    path("", front.home, name="home"),
    path("games/", game_search.game_search, name="games"),
    path("matches/<int:pk>/", matches.match_page, name="match"),
    path("players/", players.player_list, name="players"),
    path("players/<int:pk>/", players.player_page, name="player"),
]
