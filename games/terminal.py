"""The language in which a command speaks."""

import os

from django.conf import settings


def terminal_language() -> str:
    locale = next(filter(None, map(os.environ.get, ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))), "")
    return locale[:2] if locale[:2] in dict(settings.LANGUAGES) else "en"
