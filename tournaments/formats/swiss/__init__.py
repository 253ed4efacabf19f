"""The Swiss system: each round pairs players on equal points who have not met."""

from tournaments.formats.swiss.format import Swiss
from tournaments.formats.swiss.notes import PAIRING_NOTES

__all__ = ["PAIRING_NOTES", "Swiss"]
