"""The admin's pages for showing the club elsewhere."""

import zlib
from datetime import UTC, datetime
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import FileResponse, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_http_methods, require_safe

from atara_site.publishing import bundle
from atara_site.publishing.addresses import FRONT_PAGE
from atara_site.publishing.embeds import embeddable
from games.base.actors import Role
from games.base.addresses import public_url
from games.base.admin.pages import admin_page, render_admin
from games.base.polling import unchanged
from games.base.visitors import club_of

SNIPPET = '<iframe src="{}" title="{}" width="100%" height="600" style="border: 0" loading="lazy"></iframe>'


class EmbedForm(forms.Form):
    show = forms.ChoiceField(label=gettext_lazy("What to show"), required=False)
    copy = forms.URLField(
        label=gettext_lazy("Address of the published site"),
        help_text=gettext_lazy("Where you uploaded it. Leave this empty to show the live site."),
        required=False,
        max_length=200,
        assume_scheme="https",
    )


@admin_page(Role.ORGANISER)
@require_http_methods(["GET", "HEAD", "POST"])
def website(request: HttpRequest) -> HttpResponse:
    """A POST starts making the zip."""
    if request.method == "POST":
        if club_of(request).members_only and "agreed" not in request.POST:
            messages.error(request, _("This club is for members only. Tick the box to publish it all the same."))
        else:
            bundle.start()
        return redirect("website")
    context = _bundle_now()
    if "v" in request.GET:
        return unchanged(request, context["version"]) or render(request, "publishing/bundle.html", context)
    return render_admin(request, "publishing/website.html", context | {"title": _("Publish the site")})


@admin_page(Role.ORGANISER)
@require_safe
def download(request: HttpRequest) -> HttpResponseBase:
    if not (path := bundle.ready()):
        return redirect("website")
    return FileResponse(path.open("rb"), as_attachment=True, filename=f"site-{timezone.localdate()}.zip")


@admin_page(Role.SCORER)
@require_safe
def snippet(request: HttpRequest) -> HttpResponse:
    titles = {each.path: each.title for each in embeddable()}
    form = EmbedForm(request.GET)
    form.fields["show"].choices = list(titles.items())  # type: ignore[attr-defined]
    context: dict[str, Any] = {"title": _("Show it on your website"), "form": form}
    if form.is_valid():
        path, copy = form.cleaned_data["show"] or next(iter(titles)), form.cleaned_data["copy"]
        address = copy.removesuffix(FRONT_PAGE).rstrip("/") + path + FRONT_PAGE if copy else public_url(request, path)
        context |= {
            "path": path,
            "snippet": format_html(SNIPPET, address, titles[path]),
            "is_closed": club_of(request).members_only and not copy,
            "is_out_of_reach": not (copy or settings.PUBLIC_URL),
        }
    return render_admin(request, "publishing/snippet.html", context)


def _bundle_now() -> dict[str, Any]:
    percent = bundle.progress()
    file = path.stat() if percent is None and (path := bundle.ready()) else None
    now = {
        "percent": percent,
        "failure": bundle.failure(),
        "size": file and file.st_size,
        "made_at": file and datetime.fromtimestamp(file.st_mtime, UTC),
    }
    return now | {"version": f"{zlib.crc32(repr(now).encode()):08x}"}
