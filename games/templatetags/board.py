"""`{% board position %}` draws a position; `{{ sentence|said }}` translates a sentence from the pure packages."""

from typing import Any

from django import template
from django.utils.html import json_script
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext

from games.base.refusals import say
from games.board.browser_wording import browser_wording
from games.board.diagram import draw
from games.rules import Position
from games.sentence import Sentence

register = template.Library()


@register.simple_tag
def board(position: Position, **marks: Any) -> SafeString:
    """Takes the keywords of `draw`."""
    return mark_safe(draw(position, translate=gettext, **marks))


@register.simple_tag
def board_wording() -> SafeString:
    """What `wording.js` reads."""
    return json_script(browser_wording(), "board-wording")


@register.filter
def said(sentence: Sentence) -> str:
    return say(sentence)
