"""A game's positions, packed into its page, since a page in a folder may fetch nothing."""

import re
from collections.abc import Callable

from django.utils.html import format_html, json_script

from atara_site.publishing.addresses import Address
from atara_site.publishing.assets import VIEWER
from atara_site.publishing.pages import Page

# Before each tag and each part of a drawing's path. Few of those change from one position to the next.
_SEAMS = re.compile(r"(?=<[^/]|M-?\d)")


def add_positions(page: Page, read: Callable[[str], bytes]) -> None:
    """`read` answers a query as the game's view does, with the positions near the one asked for."""
    if not (viewer := page.tree.css_first("[data-viewer]")):
        return
    links = [(link.attrs["href"] or "")[1:] for link in viewer.css('a[href^="#ply="]')]
    pieces: dict[str, int] = {}
    frames: dict[str, list[int]] = {}
    for query in (viewer.attrs["data-viewer"], *reversed(links)):
        if query not in frames:
            for key, html in _frames(page.address, read(f"{query}&frames"), page.wanted).items():
                frames[key] = [pieces.setdefault(piece, len(pieces)) for piece in _SEAMS.split(html)]
    packed = {"pieces": list(pieces), "frames": {key: " ".join(map(str, own)) for key, own in frames.items()}}
    page.add("body", json_script(packed, "positions") + format_html('<script src="{}"></script>', page.link_to(VIEWER)))


def _frames(address: Address, answer: bytes, wanted: Callable[[Address], None]) -> dict[str, str]:
    # What is inside a template is out of a selector's reach.
    page = Page(address, re.sub(rb"<(/?)template\b", rb"<\1article", answer), wanted)
    return {frame.attrs["data-frame"] or "": frame.inner_html or "" for frame in page.tree.css("[data-frame]")}
