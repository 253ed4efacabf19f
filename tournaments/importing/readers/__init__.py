"""One pure reader for each kind of file of results."""

from tournaments.importing.readers.base import Hints, PastResult, Place, Reader, Reading, Source
from tournaments.importing.readers.crosstable import read_crosstable
from tournaments.importing.readers.match_list import read_match_list
from tournaments.importing.readers.trf import read_trf

READERS: tuple[Reader, ...] = (read_trf, read_crosstable, read_match_list)


def read_results(content: bytes, hints: Hints) -> Reading | None:
    """None if no reader knows the file. Raises `UnreadableRoster` for one that is damaged or too large."""
    source = Source(content)
    return next((reading for read in READERS if (reading := read(source, hints))), None)


__all__ = ["Hints", "PastResult", "Place", "Reading", "read_results"]
