"""Every way of ending the program, made to end it as Ctrl-C does."""

import _thread
import ctypes
import signal
import sys
import time

from atara_site.hosting import database


def on_signals() -> None:
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.default_int_handler)
    if sys.platform == "win32":
        ctypes.windll.kernel32.SetConsoleCtrlHandler(_CONSOLE_HANDLER, True)
    elif signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # A closed terminal, unless under nohup.
        signal.signal(signal.SIGHUP, signal.default_int_handler)


def ask() -> None:
    """From any thread."""
    _thread.interrupt_main()


def _on_console_event(event: int) -> bool:
    """Closing the window is no signal on Windows. The process ends when this returns, or after five seconds."""
    ctrl_c = 0
    if event == ctrl_c:
        return False
    ask()
    database.settle()
    time.sleep(5)
    return True


if sys.platform == "win32":
    _CONSOLE_HANDLER = ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_ulong)(_on_console_event)
