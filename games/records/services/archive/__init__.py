"""A file of many games: how they group into matches, and which of them the club has already."""

from games.records.services.archive.importing import forget_if_unused, is_archive, store_archive
from games.records.services.archive.plans import ArchiveOptions, ArchivePlan, plan_archive

__all__ = ["ArchiveOptions", "ArchivePlan", "forget_if_unused", "is_archive", "plan_archive", "store_archive"]
