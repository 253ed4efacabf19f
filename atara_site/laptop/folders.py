"""Folders worth offering for backups, since a web page cannot open the system's own chooser."""

import ctypes
import os
import sys
from pathlib import Path
from string import ascii_uppercase

_SYNCED = ("OneDrive*", "Dropbox", "Nextcloud", "iCloudDrive", "Library/CloudStorage/*")


def suggestions() -> list[str]:
    synced = [folder for pattern in _SYNCED for folder in sorted(Path.home().glob(pattern))]
    # os.path.isdir never raises, whatever a card reader with no card may answer.
    return [str(folder) for folder in (*_drives(), *synced) if os.path.isdir(folder)]  # noqa: PTH112


def _drives() -> list[Path]:
    """All but the system's own."""
    if sys.platform == "win32":
        present, own = ctypes.windll.kernel32.GetLogicalDrives(), Path.home().drive.upper()
        drives = [f"{letter}:" for bit, letter in enumerate(ascii_uppercase) if present >> bit & 1]
        return [Path(f"{drive}\\") for drive in drives if drive != own]
    user = Path.home().name
    mounted = [
        folder for root in ("/Volumes", f"/media/{user}", f"/run/media/{user}") for folder in Path(root).glob("*")
    ]
    return sorted(folder for folder in mounted if not folder.is_symlink())
