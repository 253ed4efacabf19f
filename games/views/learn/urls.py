from django.urls import path

from games.views.learn import editor, game, rules

urlpatterns = [
    path("rules/", rules.rules_page, name="rules"),
    path("board/", editor.board_page, name="board"),
    path("board/state/", editor.board_state, name="board-state"),
    path("matches/<int:pk>/games/<int:number>/", game.game_page, name="game"),
    path("matches/<int:pk>/games/<int:number>.agn", game.download, name="game-download"),
]
