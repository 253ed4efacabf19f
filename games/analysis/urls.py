from django.urls import path

from games.analysis.explorer.views import explorer_page
from games.analysis.puzzles.views import puzzle_list, puzzle_page, puzzle_sheet

urlpatterns = [
    path("explorer/", explorer_page, name="explorer"),
    path("puzzles/", puzzle_list, name="puzzles"),
    path("puzzles/sheet/", puzzle_sheet, name="puzzle-sheet"),
    path("puzzles/<int:pk>/", puzzle_page, name="puzzle"),
]
