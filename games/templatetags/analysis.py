"""The explorer and the puzzles, where other pages show them."""

from typing import Any

from django import template

from games.analysis.explorer.queries import first_new_ply
from games.analysis.puzzles.queries import listed_puzzles, puzzle_of_the_day
from games.analysis.queries import replayed
from games.models import Game, Player
from games.notation.record import place_on_sheet

register = template.Library()


@register.inclusion_tag("explorer/novelty.html")
def novelty(game: Game) -> dict[str, Any]:
    if not (ply := first_new_ply(game)):
        return {}
    verdict = replayed(game)
    side = verdict.start.to_play if ply % 2 else verdict.start.to_play.rival
    return {"ply": ply, "place": place_on_sheet(ply, side), "turn": verdict.turns[ply - 1]}


@register.inclusion_tag("puzzles/of_the_day.html")
def todays_puzzle() -> dict[str, Any]:
    return {"puzzle": puzzle_of_the_day()}


@register.filter
def has_missed_wins(player: Player) -> bool:
    return listed_puzzles(missed_by=player).exists()
