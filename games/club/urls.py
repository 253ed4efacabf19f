from django.urls import path

from games.club.views import first_start, sign_in

urlpatterns = [
    path("sign-in/", sign_in.sign_in, name="sign-in"),
    path("sign-out/", sign_in.sign_out, name="sign-out"),
    path("link/<str:secret>/", sign_in.player_sign_in, name="player-sign-in"),
    path("setup/<str:secret>/", first_start.setup, name="setup"),
]
