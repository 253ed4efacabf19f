from django.urls import path

from tournaments.registration import admin, views

urlpatterns = [
    path("tournaments/<int:pk>/ask/", views.ask, name="tournament-ask"),
    path("tournaments/<int:pk>/poster/", views.poster, name="tournament-poster"),
    path("admin/requests/<int:pk>/", admin.requests, name="tournament-requests"),
]
