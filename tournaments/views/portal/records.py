"""Adding records to a match: write, look at the proof, store."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache

from games.actors import Actor
from games.models import Match
from games.notation.limits import MAX_RECORD_BYTES
from games.refusals import Refusal, WrongState
from games.services.proofs import make_proof, standing_of, store_proof
from games.services.readings import Reading, read_records
from games.throttle import limit_replays
from games.visitors import actor_of
from tournaments.views.portal.own_matches import matches, next_game
from tournaments.views.portal.proof_sheets import sheets
from tournaments.views.portal.record_form import RecordForm, too_large
from tournaments.views.portal.reports import not_yours
from tournaments.views.portal.sending import finish
from tournaments.views.portal.signing import page_with_form, to_sign_in


@page_with_form
@never_cache
@limit_replays
def match_submit(request: HttpRequest, pk: int) -> HttpResponse:
    actor = actor_of(request)
    if not actor.is_member:
        return to_sign_in(request)
    match = get_object_or_404(matches(), pk=pk)
    if not (actor.is_staff or actor.is_one_of(*match.player_ids)):
        return not_yours(request, match)
    if request.method != "POST":
        return _page(request, match, RecordForm())
    form = RecordForm(request.POST)
    try:
        if file := request.FILES.get("file"):
            form.take_file(file)
        form.repair(request.POST.get("repair", ""))
        if seal := request.POST.get("store"):
            return _store(request, match, form, seal, actor)
        return _show_proof(request, match, form, actor)
    except Refusal as refusal:
        return _page(request, match, form, refusal.status, refusal=refusal, stranger=_stranger(refusal, form))


def _store(request: HttpRequest, match: Match, form: RecordForm, seal: str, by: Actor) -> HttpResponse:
    try:
        stored, readings = store_proof(match=match, content=form.content, placings=form.placings, seal=seal, by=by)
    except WrongState as refusal:
        return _show_proof(request, match, form, by, refusal)
    return finish(request, match.get_absolute_url(), f"{_stored_sentence(readings)} {standing_of(stored)}")


def _show_proof(
    request: HttpRequest, match: Match, form: RecordForm, by: Actor, refusal: Refusal | None = None
) -> HttpResponse:
    proof = make_proof(match=match, content=form.content, placings=form.placings, by=by)
    status = refusal.status if refusal else 400 if proof.faulty else 200
    last = proof.readings[-1].game
    shown = {"proof": proof, "sheets": sheets(match, proof, form.text), "red": last.red, "green": last.green}
    return _page(request, match, form, status, refusal=refusal, **shown)


def _page(request: HttpRequest, match: Match, form: RecordForm, status: int = 200, **shown: Any) -> HttpResponse:
    red, green = match.players if next_game(match) % 2 else match.players[::-1]
    context = {"match": match, "form": form, "red": red, "green": green}
    limit = {"most_bytes": MAX_RECORD_BYTES, "too_large": too_large()}
    return render(request, "portal/record.html", context | limit | shown, status=status)


def _stranger(refusal: Refusal, form: RecordForm) -> dict[str, Any] | None:
    """The game whose names are not the players', such as "Lucía N.", so that the page can ask who had Red."""
    if refusal.code != "wrong-players":
        return None
    index = refusal.details["index"]
    return {"index": index, "several": len(read_records(form.content)) > 1}


def _stored_sentence(readings: list[Reading]) -> str:
    numbers = sorted({reading.game.number for reading in readings})
    sentence = ngettext("Game %(numbers)s is stored.", "Games %(numbers)s are stored.", len(numbers))
    sentence %= {"numbers": ", ".join(map(str, numbers))}
    if all(reading.verdict.valid for reading in readings):
        return sentence
    return sentence + " " + _("A flagged game counts for nothing towards the result.")
