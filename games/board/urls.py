from django.urls import path

from games.board.views import editor, game, rules

urlpatterns = [
    path("rules/", rules.rules_page, name="rules"),
    path("setup/board.svg", rules.board_picture, name="board-picture"),
    path("board/", editor.board_page, name="board"),
    path("board/advice/", editor.board_advice, name="board-advice"),
    path("matches/<int:pk>/games/<int:number>/", game.game_page, name="game"),
    path("matches/<int:pk>/games/<int:number>/handout/", game.handout, name="game-handout"),
    path("matches/<int:pk>/games/<int:number>.agn", game.download, name="game-download"),
]
