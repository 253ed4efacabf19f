from typing import Any
from urllib.parse import urlencode

from django import template

register = template.Library()


@register.inclusion_tag("pages/parts/pager.html", takes_context=True)
def pager(context: template.Context, page: Any, label: str, anchor: str, name: str = "page", **fixed: str) -> Any:
    """Links to the pages either side, which keep the rest of the address and land on the list's `anchor`."""
    request = context.get("request")
    kept = (request.GET.dict() if request else {}) | {key: value for key, value in fixed.items() if value}

    def link(number: int | None) -> str | None:
        return f"?{urlencode(kept | {name: number})}#{anchor}" if number else None

    return {"label": label, "previous": link(page.previous), "next": link(page.next)}
