from django.urls import path

from tournaments.views.portal import entries, friendlies, me, records, reports, sending, signing, submit

urlpatterns = [
    path("sign-in/", signing.sign_in, name="sign-in"),
    path("sign-out/", signing.sign_out, name="sign-out"),
    path("link/<str:secret>/", signing.player_sign_in, name="player-sign-in"),
    path("me/", me.me, name="me"),
    path("me/friendly/", friendlies.friendly, name="friendly"),
    path("submit/", submit.submit, name="submit"),
    path("matches/<int:pk>/submit/", records.match_submit, name="match-submit"),
    path("matches/<int:pk>/report/", reports.match_report, name="match-report"),
    path("matches/offline.js", sending.offline_worker, name="offline-worker"),
    path("tournaments/<int:pk>/enter/", entries.tournament_enter, name="tournament-enter"),
]
