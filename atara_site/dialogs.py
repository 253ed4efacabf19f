"""Speaking to whoever started the program: in the terminal, or in a message box after the Windows shortcut."""

import ctypes
import sys
from gettext import gettext as _

# pythonw.exe has no streams.
WINDOWLESS = sys.platform == "win32" and sys.stderr is None
_YES_NO, _ERROR, _WARNING, _INFORMATION, _IN_FRONT, _YES = 0x4, 0x10, 0x30, 0x40, 0x10000, 6


def is_attended() -> bool:
    return WINDOWLESS or all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))


def tell(message: str) -> None:
    if WINDOWLESS:
        _message_box(message, _INFORMATION)
    else:
        print(message)


def complain(message: str) -> None:
    if WINDOWLESS:
        _message_box(message, _ERROR)
    else:
        print(message, file=sys.stderr)


def agrees(question: str) -> bool:
    if WINDOWLESS:
        return _message_box(question, _WARNING | _YES_NO) == _YES
    try:
        answer = input(" ".join([question, _("(yes/no)"), ""]))
    except (EOFError, KeyboardInterrupt):
        return False
    return answer.strip().lower() in ("y", "yes", "s", "si", "sí")


def _message_box(text: str, style: int) -> int:
    button = 0
    if sys.platform == "win32":
        button = ctypes.windll.user32.MessageBoxW(None, text, "Átara Club", style | _IN_FRONT)
    return button
