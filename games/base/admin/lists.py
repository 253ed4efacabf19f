"""Django's lists, search and filters, with forms that call a service where Django would save a model."""

from datetime import datetime
from typing import Any

from django.contrib import admin
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.contrib.admin.options import IncorrectLookupParameters
from django.contrib.admin.views.main import ChangeList
from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import URLPattern, path, reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.functional import Promise
from django.utils.text import capfirst
from django.utils.translation import gettext

from games.base.actors import Role
from games.base.admin.pages import View, admin_page, render_admin
from games.base.ids import row_id
from games.base.visitors import actor_of


class ServiceAdmin(admin.ModelAdmin[Any]):
    """None of Django's writing views is routed, so nothing is saved raw and no name reaches its log."""

    heading: str | Promise | None = None
    list_role = Role.ORGANISER
    list_per_page = 100
    show_facets = admin.ShowFacets.NEVER
    show_full_result_count = False
    empty_value_display = ""

    def get_urls(self) -> list[URLPattern]:
        return [self.route("", "changelist", self.changelist_view, self.list_role)]

    def route(self, pattern: str, name: str, view: View, role: Role = Role.ORGANISER) -> URLPattern:
        return path(pattern, admin_page(role)(view), name=f"{self.opts.app_label}_{self.opts.model_name}_{name}")

    def url(self, name: str, *args: int) -> str:
        return reverse(f"admin:{self.opts.app_label}_{self.opts.model_name}_{name}", args=args)

    @property
    def title(self) -> str:
        return str(capfirst(str(self.heading or self.opts.verbose_name_plural)))

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return actor_of(request).role >= self.list_role

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return actor_of(request).is_organiser

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        return lookup in {getattr(each, "parameter_name", None) for each in self.list_filter}

    def get_changelist_instance(self, request: HttpRequest) -> ChangeList:
        try:
            return super().get_changelist_instance(request)
        except IncorrectLookupParameters as error:
            raise Http404 from error

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        if not all(map(row_id, request.POST.getlist(ACTION_CHECKBOX_NAME))):
            raise BadRequest("A ticked row has no id.")
        return super().changelist_view(request, {"title": self.title, **(extra_context or {})})

    def find(self, request: HttpRequest, pk: int) -> Any:
        return get_object_or_404(self.get_queryset(request), pk=pk)

    def page(self, request: HttpRequest, name: str, **context: Any) -> HttpResponse:
        folder = f"admin/{self.opts.app_label}/{self.opts.model_name}"
        context = {"list_title": self.title, "list_url": self.url("changelist"), **context}
        return render_admin(request, f"{folder}/{name}.html", context)


def time_cell(time: datetime | None) -> str:
    return date_format(timezone.localtime(time), gettext("j M Y, H:i")) if time else ""
