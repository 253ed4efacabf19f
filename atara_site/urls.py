from django.contrib import admin
from django.urls import include, path

from atara_site import errors, views

handler400 = errors.bad_request
handler500 = errors.server_error

urlpatterns = [
    path("healthz", views.healthz, name="healthz"),
    path("", include("tournaments.views.public.urls")),
    path("", include("tournaments.views.portal.urls")),
    path("", include("tournaments.views.hall.urls")),
    path("", include("tournaments.views.exports.urls")),
    path("", include("games.views.learn.urls")),
    path("", include("games.views.setup.urls")),
    path("i18n/", include("django.conf.urls.i18n")),
    path("api/v1/", include("tournaments.api.urls")),
    path("admin/backup/", views.download_backup, name="backup-download"),
    path("admin/desk/", include("tournaments.admin.desk.urls")),
    path("admin/roster/", include("tournaments.admin.roster.urls")),
    path("admin/", admin.site.urls),
]
