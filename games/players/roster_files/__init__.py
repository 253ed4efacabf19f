"""Lists of players, as people paste them and as spreadsheets save them."""

from games.players.roster_files.people import MAX_PEOPLE, Person, Roster, Skipped, read_roster
from games.players.roster_files.sheets import MAX_ROSTER_BYTES, UnreadableRoster

__all__ = ["MAX_PEOPLE", "MAX_ROSTER_BYTES", "Person", "Roster", "Skipped", "UnreadableRoster", "read_roster"]
