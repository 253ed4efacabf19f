from django.urls import path

from tournaments.pages import calendar, seasons, views

urlpatterns = [
    path("tournaments/", views.tournament_list, name="tournaments"),
    path("tournaments/<int:pk>/", views.tournament_page, name="tournament"),
    path("tournaments/<int:pk>/calendar.ics", calendar.download, name="tournament-calendar"),
    path("seasons/", seasons.season_list, name="seasons"),
    path("seasons/<int:pk>/", seasons.season_page, name="season"),
]
