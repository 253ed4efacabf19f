from django.urls import path

from tournaments.hall import prints, projector, seasons

urlpatterns = [
    path("tournaments/<int:pk>/projector/", projector.projector, name="tournament-projector"),
    path("tournaments/<int:pk>/print/<slug:sheet>/", prints.print_sheet, name="tournament-print"),
    path("seasons/<int:pk>/projector/", seasons.projector, name="season-projector"),
    path("seasons/<int:pk>/print/<slug:sheet>/", seasons.print_sheet, name="season-print"),
]
