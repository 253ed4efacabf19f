"""The few pages that belong to the installation, not to the club."""

import tempfile
from typing import Any

from django.conf import settings
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from atara_site.backups import portable
from atara_site.hosting import workers
from games.actors import Role
from games.admin.pages import admin_page


@require_safe
@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    """The database has answered by now, since every request reads the club's settings."""
    if stopped := workers.stopped():
        return HttpResponse(f"stopped: {', '.join(stopped)}\n", "text/plain", status=503)
    return HttpResponse("ok\n", "text/plain")


@admin_page(Role.ORGANISER)
@require_safe
def download_backup(request: HttpRequest) -> FileResponse:
    file = tempfile.TemporaryFile()  # noqa: SIM115  The response closes it.
    portable.write(file)
    file.seek(0)
    return FileResponse(file, as_attachment=True, filename=f"club-{timezone.localtime():%Y-%m-%d-%H%M}.atara")


def locked_out(request: HttpRequest, *response_and_credentials: Any) -> HttpResponse:
    seconds = settings.AXES_COOLOFF_TIME.seconds
    response = render(request, "locked_out.html", {"minutes": seconds // 60}, status=429)
    response["Retry-After"] = seconds
    return response
