from django.urls import path

from games.views.setup.views import board_picture, setup

urlpatterns = [
    path("setup/board.svg", board_picture, name="board-picture"),
    path("setup/<str:secret>/", setup, name="setup"),
]
