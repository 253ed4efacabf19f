"""QR codes for screens and paper."""

import segno
from django.utils.safestring import SafeString, mark_safe


def qr_svg(text: str) -> SafeString:
    """Fills its container. Always black on white, with its margin, since phones misread anything else."""
    code = segno.make_qr(text, error="m")
    svg = code.svg_inline(omitsize=True, svgclass="qr", lineclass=None, dark="#000", light="#fff", title=text)
    return mark_safe(svg.replace("<svg ", '<svg role="img" shape-rendering="crispEdges" ', 1))
