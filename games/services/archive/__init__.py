"""Importing a file of many games as friendlies."""

from games.services.archive.importing import Progress, forget_if_unused, import_matches, store_archive
from games.services.archive.plans import ArchiveOptions, ArchivePlan, plan_archive

__all__ = [
    "ArchiveOptions",
    "ArchivePlan",
    "Progress",
    "forget_if_unused",
    "import_matches",
    "plan_archive",
    "store_archive",
]
