from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

register = template.Library()


@register.filter
def whole(value: float) -> str:
    """A rating, which never takes a thousands separator."""
    return f"{value:.0f}"


@register.filter
def movement(points: float) -> SafeString:
    """Rating points gained or lost, with their sign."""
    rounded = round(points)
    style, sign = ("up", "+") if rounded > 0 else ("down", "−") if rounded < 0 else ("muted", "±")
    return format_html('<span class="num {}">{}{}</span>', style, sign, abs(rounded))
