"""Plays an evening of open play against a clock, with no database. The benchmark uses it too."""

from dataclasses import dataclass, field, replace

from tournaments.formats import FORMATS, Event, Floor


@dataclass
class Evening:
    """`stays` has each player's times of arriving and leaving. A match that has begun is played to its end."""

    stays: dict
    tables: int | None
    length: object
    ratings: dict = field(default_factory=dict)
    # Each match as (start, end, first, second).
    matches: list = field(default_factory=list)

    def play(self, check=lambda floor, pairs, event: None):
        event = Event({}, tuple(self.stays))
        free_since = {player: arrives for player, (arrives, _leaves) in self.stays.items()}
        times = {time for stay in self.stays.values() for time in stay}
        while times:
            times.remove(now := min(times))
            playing = [match for match in self.matches if match[1] > now]
            here = {player for player, (arrives, leaves) in self.stays.items() if arrives <= now < leaves}
            waiting = {player: free_since[player] for player in here if free_since[player] <= now}
            floor = Floor(frozenset(here), waiting, self.tables and self.tables - len(playing), self.ratings)
            pairs = FORMATS["open-play"].pair(replace(event, floor=floor)).pairs
            check(floor, pairs, event)
            event = replace(event, rounds=(*event.rounds, *((pair,) for pair in pairs)))
            for pair in pairs:
                times.add(end := now + self.length())
                free_since[pair.first] = free_since[pair.second] = end
                self.matches.append((now, end, pair.first, pair.second))
        return self
