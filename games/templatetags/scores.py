import re

from django import template
from django.utils.html import conditional_escape
from django.utils.safestring import SafeString, mark_safe

register = template.Library()


@register.filter
def unbroken(text: str) -> SafeString:
    """A sentence whose scores each stay on one line: a browser would break 2–1 after the dash."""
    return mark_safe(re.sub(r"[0-9]+–[0-9]+", r'<span class="nowrap">\g<0></span>', conditional_escape(text)))
