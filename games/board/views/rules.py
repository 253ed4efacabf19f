"""The rules page. Each diagram is a position that the rules core has played, so none can show an illegal one."""

from dataclasses import dataclass

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext
from django.views.decorators.http import require_safe

from games.base.visitors import club_of
from games.board.diagram import draw
from games.rules import BadVariant, Position, Side, Turn, Variant, parse_turn

SAMPLE = """[Red "Ana"]
[Green "Luis"]
[First "Green"]

1. a5 a11 2. a2 a15 3. a8 a13
4. a8-a9 a11-c13
5. a9-a10 c13-b14# 1-0"""


@dataclass(frozen=True)
class Example:
    position: Position
    turn: Turn | None


def example(turns: str = "", start: Position | None = None) -> Example:
    position, turn = start or Position.start(), None
    for turn in map(parse_turn, turns.split()):
        position = position.play(turn)
    return Example(position, turn)


def examples() -> dict[str, Example]:
    middle_game = Position.parse("4x16 BWBW a3,b4,c6 a12,c13,d11 r - -")
    return {
        "placing": example("a1 a7 a4 a10 a13 a15"),
        "chequered": example("a5 a12"),
        "striped": example("a5 a12", Position.start(Variant.parse("4x16-striped"))),
        "slide": example("a3-c1", middle_game),
        "rotation": example("b+3", middle_game),
        "connection": example("b7-b6", Position.parse("4x16 BWBW a5,b7,c7 a12,c14,d1 r - -")),
        "blockade": example(
            "a10 a15 a13 a7 a2 a4 a2-a1 a7-c5 a10-a11 c-3 a1-a2 a15-a16 a11-a10 a16-b16 a2-b2 a4-b4 a+3 c+2 a13-a14 "
            "c4-d3 a+4 d3-O"
        ),
    }


@require_safe
def rules_page(request: HttpRequest) -> HttpResponse:
    variant = Variant.parse(club_of(request).variant)
    context = {
        **examples(),
        "variant": variant,
        "empty": Position.start(variant),
        "sample": SAMPLE,
        "both": list(Side),
        "green": [Side.GREEN],
    }
    return render(request, "board/rules.html", context)


@require_safe
def board_picture(request: HttpRequest) -> HttpResponse:
    try:
        variant = Variant.parse(request.GET.get("variant", "4x16"))
    except BadVariant as error:
        raise Http404 from error
    return HttpResponse(draw(Position.start(variant), translate=gettext), content_type="image/svg+xml")
