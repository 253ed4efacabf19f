from django.urls import path
from django.views.generic import RedirectView

urlpatterns = [
    path("tournaments/<int:pk>/projector/", RedirectView.as_view(url="../"), name="tournament-projector"),
    path("tournaments/<int:pk>/print/<slug:sheet>/", RedirectView.as_view(url="../../"), name="tournament-print"),
]
