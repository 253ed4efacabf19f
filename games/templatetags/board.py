"""`{% board position %}` draws a position; `{{ sentence|said }}` translates a sentence from the pure packages."""

from collections.abc import Iterable

from django import template
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext

from games.diagram import draw
from games.rules import Position, Side, Turn
from games.sentence import Sentence

register = template.Library()


@register.simple_tag
def board(
    position: Position,
    *,
    last_turn: Turn | None = None,
    faulty: Iterable[str] = (),
    ranges: Iterable[Side] = (),
    connections: bool = False,
    tappable: bool = False,
) -> SafeString:
    svg = draw(
        position,
        last_turn=last_turn,
        faulty=faulty,
        ranges=ranges,
        connections=connections,
        tappable=tappable,
        translate=gettext,
    )
    return mark_safe(svg)


@register.filter
def said(sentence: Sentence) -> str:
    return sentence.render(gettext)
