"""Where players stand: worked out while a phase is played, and read from what was stored once it has closed."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cached_property, partial
from typing import Any

from games.sentence import Sentence
from tournaments.formats import Event, Standing, Tables, Term
from tournaments.formats.chain import followed_by
from tournaments.formats.event import MAIN
from tournaments.formats.qualifying import TieAtCut, ties_at_cut
from tournaments.formats.standings import LazyTerms
from tournaments.formats.tiebreaks import Terms
from tournaments.models import Phase, PhaseEntry, Tournament
from tournaments.play.facts import load_event

_FIGURES = ("rank", "points", "wins", "draws", "losses")
STORED = ("stage", "line", "tiebreaks", "terms", "why", *_FIGURES)


def tables(phase: Phase, event: Event | None = None) -> Tables:
    """Pass the phase's `event` if it is at hand."""
    return (phase.closed and stored_tables(phase)) or phase.rules.tables(event or load_event(phase))


def phase_standings(phase: Phase, own: Tables | None = None) -> list[Standing]:
    """Pass the phase's `own` tables if they are at hand."""
    if not phase.begun:
        return []
    own = own or tables(phase)
    seeds = list(phase.entries.values_list("entry__player", flat=True)) if MAIN not in own else []
    return phase.rules.as_one_table(own, seeds)


def standings(tournament: Tournament, known: Mapping[int, Tables] | None = None) -> list[Standing]:
    """The whole event. `known` has the tables that are at hand, by phase number."""
    rows: list[Standing] = []
    after_groups = False
    for phase in tournament.phase_list:
        if not phase.begun:
            break
        own = (known or {}).get(phase.number) or tables(phase)
        later = phase_standings(phase, own)
        if after_groups and not any(row.tiebreaks for row in later):
            # Seeds out of different groups say nothing of who did better, so the event's own list those who are level.
            seeds = dict(tournament.entries.values_list("player", "drawn_seed"))
            later = sorted(later, key=lambda row: (row.rank, seeds[row.player]))
        rows, after_groups = followed_by(rows, later) if rows else later, MAIN not in own
    return rows


def following(phase: Phase) -> Phase | None:
    return next((each for each in phase.tournament.phase_list if each.number == phase.number + 1), None)


def gone_by(phase: Phase) -> set[int]:
    """Those who withdrew before it closed, and so cannot go on from it."""
    entries = phase.tournament.entries.filter(withdrawn=True, withdrawn_in__lte=phase.number)
    return set(entries.values_list("player", flat=True))


def cut_ties(phase: Phase, own: Tables | None = None) -> list[TieAtCut]:
    after = following(phase)
    if not (after and after.players and phase.begun):
        return []
    return list(ties_at_cut(own or tables(phase), after.players, gone_by(phase)))


def as_rows(phase: Phase, own: Tables) -> list[PhaseEntry]:
    """The phase's entries with their places filled in, ready to be saved."""
    entries = {row.entry.player_id: row for row in phase.entries.select_related("entry").defer("terms")}
    seeds = {player: row.seed for player, row in entries.items()}
    placed = [(stage, standing) for stage, rows in own.items() for standing in rows]
    for line, (stage, standing) in enumerate(placed):
        row = entries[standing.player]
        row.stage, row.line, row.why = stage, line, standing.why.to_json()
        row.tiebreaks = list(standing.tiebreaks.items())
        row.terms = [(name, [_as_json(term, seeds) for term in terms]) for name, terms in standing.terms.items()]
        for name in _FIGURES:
            setattr(row, name, getattr(standing, name))
    return list(entries.values())


def stored_tables(phase: Phase) -> Tables:
    """Empty for a phase that an earlier release closed, until a worker has stored its places."""
    rows = phase.entries.exclude(line=None).order_by("line")
    sums, found = _StoredSums(phase), defaultdict(list)
    columns = ("entry__player", "stage", "tiebreaks", "why", *_FIGURES)
    for player, stage, tiebreaks, why, rank, points, *record in rows.values_list(*columns):
        terms = LazyTerms(partial(sums.of, player))
        found[stage].append(Standing(player, rank, points, dict(tiebreaks), terms, Sentence.from_json(why), *record))
    if not found:
        return {}
    size = phase.players or 0
    # A group that nobody was left to enter has no row.
    return {stage: found[stage] for stage in phase.rules.group_sizes(phase.rules.settle(phase.options, size), size)}


def _as_json(term: Term, seeds: Mapping[int, int]) -> list[Any]:
    opponent = None if term.opponent is None else seeds[term.opponent]
    return [term.round, opponent, term.value, term.counted, term.note and term.note.to_json()]


class _StoredSums:
    """A large league's terms are most of what is stored, so they are read only if somebody asks for one."""

    def __init__(self, phase: Phase) -> None:
        self.phase = phase
        self._read: dict[int, Any] = {}

    @cached_property
    def players(self) -> dict[int, int]:
        return dict(self.phase.entries.values_list("seed", "entry__player"))

    def of(self, player: int) -> dict[str, Terms]:
        if player not in self._read:
            # Whoever asks for a second is going through the table.
            rows = self.phase.entries.all() if self._read else self.phase.entries.filter(entry__player=player)
            self._read.update(rows.values_list("entry__player", "terms"))
        return {
            name: tuple(
                Term(number, seed and self.players[seed], value, counted, note and Sentence.from_json(note))
                for number, seed, value, counted, note in terms
            )
            for name, terms in self._read[player]
        }
