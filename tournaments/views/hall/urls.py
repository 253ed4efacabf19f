from django.urls import path

from tournaments.views.hall import prints, projector

urlpatterns = [
    path("tournaments/<int:pk>/projector/", projector.projector, name="tournament-projector"),
    path("tournaments/<int:pk>/print/<slug:sheet>/", prints.print_sheet, name="tournament-print"),
]
