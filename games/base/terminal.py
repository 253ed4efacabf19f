"""The language in which a command speaks."""

import ctypes
import locale
import os
import sys

from games.languages import LANGUAGES

# Whoever has their computer in Catalan, Basque or Galician reads Spanish more easily than English.
_NEAREST = {"ca": "es", "eu": "es", "gl": "es"}


def terminal_language() -> str:
    name = next(filter(None, map(os.environ.get, ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))), "")
    if sys.platform == "win32" and not name:
        name = locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    code = _NEAREST.get(name[:2], name[:2])
    return code if code in dict(LANGUAGES) else "en"
