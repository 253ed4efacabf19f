from django.urls import path

from tournaments.views.public import calendar, front, matches, players, ratings, tournaments

urlpatterns = [
    path("", front.home, name="home"),
    path("tournaments/", tournaments.tournament_list, name="tournaments"),
    path("tournaments/<int:pk>/", tournaments.tournament_page, name="tournament"),
    path("tournaments/<int:pk>/calendar.ics", calendar.download, name="tournament-calendar"),
    path("matches/<int:pk>/", matches.match_page, name="match"),
    path("players/", players.player_list, name="players"),
    path("players/<int:pk>/", players.player_page, name="player"),
    path("ratings/", ratings.rating_list, name="ratings"),
    path("ratings/explained/", ratings.explained, name="ratings-explained"),
]
