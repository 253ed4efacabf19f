"""The first-start page, and the picture that its board chooser shows."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import get_language, gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_safe

from games.diagram import draw
from games.forms import posted, show_refusal
from games.refusals import Refusal
from games.rules import BadVariant, Position, Variant
from games.services.first_start import opens_setup, set_up_club
from games.views.setup.forms import SetupForm
from games.visitors import club_of


@never_cache
@sensitive_post_parameters()
@require_http_methods(["GET", "HEAD", "POST"])
def setup(request: HttpRequest, secret: str) -> HttpResponse:
    if not opens_setup(secret):
        return render(request, "setup/spent.html", status=404)
    club = club_of(request)
    initial = {"language": get_language(), "time_zone": club.time_zone, "variant": club.variant}
    form = SetupForm(posted(request), initial=initial)
    if form.is_valid():
        try:
            user = set_up_club(secret=secret, **form.answers)
        except Refusal as refusal:
            show_refusal(form, refusal)
        else:
            login(request, user, backend=settings.AUTHENTICATION_BACKENDS[-1])
            messages.success(request, gettext("Your club is ready, and you are signed in as its organiser."))
            return redirect("admin:index")
    return render(request, "setup/setup.html", {"form": form})


@require_safe
def board_picture(request: HttpRequest) -> HttpResponse:
    try:
        variant = Variant.parse(request.GET.get("variant", "4x16"))
    except BadVariant as error:
        raise Http404 from error
    return HttpResponse(draw(Position.start(variant), translate=gettext), content_type="image/svg+xml")
