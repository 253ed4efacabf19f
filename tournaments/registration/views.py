"""The form on which anybody asks to enter, and the poster that leads to it."""

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_safe

from games.base.addresses import public_url
from games.base.admin.changes import submit
from games.base.forms import posted
from games.base.qr import qr_svg
from tournaments.entries.services.waiting_list import is_full
from tournaments.models import Registration, Tournament
from tournaments.registration import services
from tournaments.registration.limits import count_request


class RequestForm(forms.Form):
    def __init__(self, request: HttpRequest) -> None:
        super().__init__(posted(request))
        self.fields.update(forms.fields_for_model(Registration, services.ASKED))


@require_http_methods(["GET", "HEAD", "POST"])
def ask(request: HttpRequest, pk: int) -> HttpResponse:
    tournament, form = get_object_or_404(Tournament, pk=pk), RequestForm(request)

    def store() -> Registration:
        count_request(request)
        return services.ask_to_enter(tournament=tournament, needs_guardian=True, **form.cleaned_data)

    if submit(form, store):
        return redirect(f"{request.path}?sent")
    context = {"tournament": tournament, "form": form, "open": services.takes_requests(tournament)}
    return render(
        request, "registration/ask.html", context | {"full": is_full(tournament), "sent": "sent" in request.GET}
    )


@require_safe
def poster(request: HttpRequest, pk: int) -> HttpResponse:
    tournament = get_object_or_404(Tournament, pk=pk)
    if not tournament.public_entry:
        raise Http404
    address = public_url(request, reverse("tournament-ask", args=[pk]))
    return render(
        request, "registration/poster.html", {"tournament": tournament, "address": address, "qr": qr_svg(address)}
    )
