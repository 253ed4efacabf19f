"""How a game stands, in words and by name."""

from django.utils.translation import gettext as _

from games.notation import Verdict
from games.rules import Position, Side

Names = dict[Side, str]


def names_or_colours(red: str | None, green: str | None) -> Names:
    return {Side.RED: red or _("Red"), Side.GREEN: green or _("Green")}


def whose_turn(position: Position, names: Names) -> str:
    text = _("%(name)s to place a piece") if position.placing else _("%(name)s to play")
    return text % {"name": names[position.to_play]}


def how_it_ended(verdict: Verdict, names: Names) -> str:
    winner = names[verdict.winner] if verdict.winner else None
    return ending(verdict.valid, verdict.result, winner, verdict.termination)


def ending(valid: bool, result: str, winner: object | None, termination: str | None) -> str:
    if not valid:
        return _("The record has a fault")
    if winner is None:
        return _("Unfinished game") if result == "*" else _("Drawn game")
    return ways_to_win().get(termination or "", _("%(name)s wins")) % {"name": winner}


def ways_to_win() -> dict[str, str]:
    return {
        "connection": _("%(name)s wins by connection"),
        "blockade": _("%(name)s wins by blockade"),
        "resignation": _("%(name)s wins by resignation"),
        "time": _("%(name)s wins on time"),
        "adjudication": _("%(name)s wins by adjudication"),
    }
