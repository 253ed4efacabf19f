"""Signing in with a personal link, and signing out."""

from collections.abc import Callable
from functools import wraps
from urllib.parse import urlencode

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games.base.visitors import actor_of, sign_in_player, sign_out_player
from games.club.services.access import find_key

View = Callable[..., HttpResponse]

page_with_form = require_http_methods(["GET", "HEAD", "POST"])


def to_sign_in(request: HttpRequest) -> HttpResponse:
    return redirect(f"{reverse('sign-in')}?{urlencode({'next': request.path})}")


def for_players(view: View) -> View:
    """Hands the view the signed-in player, and sends anybody else to sign in."""

    @wraps(view)
    @never_cache
    def guarded(request: HttpRequest, **arguments: int) -> HttpResponse:
        player = actor_of(request).player
        return view(request, player, **arguments) if player else to_sign_in(request)

    return guarded


@require_safe
@never_cache
def sign_in(request: HttpRequest) -> HttpResponse:
    wanted = request.GET.get("next", "")
    local = url_has_allowed_host_and_scheme(wanted, allowed_hosts=None)
    return render(request, "portal/sign_in.html", {"next": wanted if local else ""})


@page_with_form
@never_cache
def player_sign_in(request: HttpRequest, secret: str) -> HttpResponse:
    """The page signs in by sending its form, so a messenger that fetches the link for a preview changes nothing."""
    key = find_key(secret)
    if key is None or key.player is None:
        return render(request, "portal/dead_link.html", status=404)
    if request.method == "POST":
        sign_in_player(request, key)
    elif not actor_of(request).is_one_of(key.player.pk):
        return render(request, "portal/link.html", {"player": key.player})
    return redirect("me")


@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    sign_out_player(request)
    messages.success(request, _("You have signed out. Your link or card will sign you in again."))
    return redirect("sign-in")
