"""Styles, pictures and the viewer's script, in forms that a browser accepts from a folder."""

import posixpath
import re
from base64 import b64encode
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders

from atara_site.publishing.addresses import STATIC, Address

VIEWER = Address(STATIC, f"{settings.STATIC_URL}atara/publishing/viewer.js")
_KINDS = {".svg": "image/svg+xml", ".woff2": "font/woff2", ".png": "image/png"}


def asset(address: Address) -> bytes:
    name = address.path.removeprefix(str(settings.STATIC_URL))
    if address == VIEWER:
        # A folder serves no modules, so the one that the viewer uses goes before it as a plain script.
        return re.sub(rb"(?m)^export ", b"", _source("atara/board/motion.js")) + _source(name)
    return _with_pictures_inside(name) if name.endswith(".css") else _source(name)


def _with_pictures_inside(stylesheet: str) -> bytes:
    """Browsers refuse a mask, and some a font, that comes from another file of a folder."""

    def inline(found: re.Match[str]) -> str:
        name = posixpath.normpath(posixpath.join(posixpath.dirname(stylesheet), found[1]))
        return f'url("data:{_KINDS[Path(name).suffix]};base64,{b64encode(_source(name)).decode()}")'

    return re.sub(r'url\("([^":#]+)"\)', inline, _source(stylesheet).decode()).encode()


def _source(name: str) -> bytes:
    return Path(str(finders.find(name))).read_bytes()
