from tournaments.models.entries import Entry, KeepApart, RoundOff
from tournaments.models.pairings import Fixture, Pairing
from tournaments.models.tournaments import Round, Tournament

__all__ = ["Entry", "Fixture", "KeepApart", "Pairing", "Round", "RoundOff", "Tournament"]
