"""The interactive board. The record's text is its only state, and the server says what may happen next."""

from dataclasses import dataclass
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.translation import gettext, gettext_lazy
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_POST

from games.notation import GameRecord, suggest
from games.notation.limits import MAX_RECORD_BYTES
from games.refusals import say
from games.rules import BadVariant, Side, Variant
from games.scoresheet import MAX_GAMES, Scoresheet
from games.throttle import limit_replays
from games.views.learn.choices import choices
from games.views.learn.wording import Names, how_it_ended, names_or_colours, whose_turn
from games.visitors import club_of


class BoardForm(forms.Form):
    record = forms.CharField(
        label=gettext_lazy("The record"),
        help_text=gettext_lazy("Type or paste turns here, such as 1. a1 a9 2. a5 a13. Nothing is stored."),
        required=False,
        strip=False,
        max_length=MAX_RECORD_BYTES,
        widget=forms.Textarea({"rows": 5, "spellcheck": "false", "autocapitalize": "none", "autocorrect": "off"}),
    )
    variant = forms.CharField(required=False)
    red = forms.CharField(required=False)
    green = forms.CharField(required=False)

    def clean_record(self) -> str:
        text: str = self.cleaned_data["record"]
        return text.replace("\r\n", "\n")

    def clean_variant(self) -> Variant | None:
        try:
            return Variant.parse(text) if (text := self.cleaned_data["variant"]) else None
        except BadVariant as error:
            raise forms.ValidationError(say(error.sentence)) from error


@dataclass(frozen=True)
class Edit:
    """A button that rewrites the record."""

    label: str
    text: str
    chosen: bool = False


@require_http_methods(["GET", "HEAD", "POST"])
@csrf_exempt
@limit_replays
def board_page(request: HttpRequest) -> HttpResponse:
    sent = request.POST or request.GET
    form = BoardForm({"record": sent.get("edited", sent.get("record", ""))})
    state = _state(request, form) if form.is_valid() else None
    return render(request, "learn/board.html", {"form": form, "state": state}, status=200 if state else 400)


@require_POST
@csrf_exempt
@limit_replays
def board_state(request: HttpRequest) -> HttpResponse:
    form = BoardForm(request.POST)
    if not form.is_valid():
        message = " ".join(str(error) for errors in form.errors.values() for error in errors)
        return JsonResponse({"code": "bad-input", "message": message}, status=400)
    state = _state(request, form)
    sheet: Scoresheet = state["sheet"]
    return JsonResponse(
        {
            "html": render_to_string("board/editor_state.html", {"state": state}),
            "turns": [str(turn) for turn in sheet.verdict.turns],
            "next": choices(sheet) if sheet.open else None,
        }
    )


def _state(request: HttpRequest, form: BoardForm) -> dict[str, Any]:
    club, sent = club_of(request), form.cleaned_data
    variant = sent["variant"] or Variant.parse(club.variant)
    sheet = Scoresheet(sent["record"], variant, day_first=club.day_first)
    game, verdict, several = sheet.game, sheet.verdict, len(sheet.verdicts) > 1
    # Colours change from game to game, so the page's names hold only for the one game that it expects.
    names = _names(game) if several or "Game" in game.tags else _names(game, sent["red"], sent["green"])
    side = verdict.position.to_play if sheet.open else verdict.winner if verdict.valid else None
    return {
        "sheet": sheet,
        "verdict": verdict,
        "status": whose_turn(verdict.position, names) if sheet.open else how_it_ended(verdict, names),
        "side": side and side.name.lower(),
        "last_turn": verdict.turns[-1] if verdict.turns and verdict.valid else None,
        "closed_by": [verdict.position.to_play.rival] if sheet.open and not verdict.position.placing else [],
        "earlier": [how_it_ended(its_verdict, _names(earlier)) for earlier, its_verdict in sheet.verdicts[:-1]],
        "most_games": MAX_GAMES,
        "suggestions": [
            Edit(say(each.describe(names[Side.RED], names[Side.GREEN])), sheet.replaced(each.text))
            for each in suggest(game, variant)
        ],
        "starters": [
            Edit(names[side], sheet.started_by(side), verdict.start.to_play is side)
            for side in Side
            if "Position" not in game.tags
        ],
        "endings": _endings(sheet, names) if sheet.open and verdict.turns else [],
    }


def _names(game: GameRecord, red: str = "", green: str = "") -> Names:
    if game.tags.get("Red") or game.tags.get("Green"):
        return names_or_colours(game.tags.get("Red"), game.tags.get("Green"))
    return names_or_colours(red, green)


def _endings(sheet: Scoresheet, names: Names) -> list[Edit]:
    return [
        Edit(gettext("%(name)s resigned") % {"name": names[Side.RED]}, sheet.ended("0-1")),
        Edit(gettext("%(name)s resigned") % {"name": names[Side.GREEN]}, sheet.ended("1-0")),
        Edit(gettext("They agreed a draw"), sheet.ended("1/2-1/2")),
    ]
