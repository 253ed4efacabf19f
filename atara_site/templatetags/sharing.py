"""`{% titled %}…{% endtitled %}` gives a page its title, in the browser's tab and wherever its link is shared."""

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from atara_site.publishing.descriptions import describe

register = template.Library()
TAGS = """<title>{title} · {club}</title>
  <meta name="description" content="{description}">
  <meta property="og:type" content="website">
  <meta property="og:site_name" content="{club}">
  <meta property="og:title" content="{title}">
  <meta property="og:description" content="{description}">"""


@register.simple_block_tag(takes_context=True)
def titled(context: template.Context, content: SafeString) -> SafeString:
    found = getattr(context.get("request"), "resolver_match", None)
    return format_html(
        TAGS,
        title=SafeString(content.replace('"', "&quot;")),
        club=getattr(context.get("club"), "name", "Átara Club"),
        description=describe(found.view_name if found else "", context),
    )
