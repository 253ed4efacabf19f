"""What importing an archive would do. Nothing here writes, so nothing here holds a lock."""

from collections import defaultdict
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from datetime import date
from itertools import islice
from typing import NamedTuple

from django.db.models import Count
from django.utils import timezone
from django.utils.translation import gettext as _

from games.archives import ArchivedGame, Group, group_games
from games.clock import YEARS
from games.models import Club, Game, Match, Player
from games.notation import read_games, replay
from games.refusals import BadInput, TooLarge
from games.roster_files.people import MAX_NAME_LENGTH
from games.rules import Variant
from games.score import Score
from games.sentence import Sentence
from games.services.archive.recognition import Name, find_names, find_stored
from games.services.readings import turns_digest
from games.services.validation import MAX_BEST_OF

MAX_ARCHIVE_GAMES = 20_000


@dataclass(frozen=True)
class ArchiveOptions:
    """With no `best_of`, each match's length is worked out from its games. `choices` go by the name's number."""

    best_of: int | None = None
    rated: bool = True
    undated_on: date | None = None
    choices: Mapping[int, str] = field(default_factory=dict)


class LeftOut(NamedTuple):
    game: ArchivedGame
    reason: Sentence


@dataclass
class PlannedMatch:
    """`games` are those to store. `home` is the match that they join, if the club has it already."""

    group: Group
    games: list[ArchivedGame]
    day: date
    best_of: int
    home: Match | None = None

    @property
    def score(self) -> Score | None:
        """None while a faulty game could change it."""
        return None if self.group.faulty else self.group.score(self.best_of)


@dataclass
class ArchivePlan:
    options: ArchiveOptions
    total: int
    stored: int
    names: list[Name] = field(default_factory=list)
    matches: list[PlannedMatch] = field(default_factory=list)
    left_out: list[LeftOut] = field(default_factory=list)


def plan_archive(content: bytes, options: ArchiveOptions) -> ArchivePlan:
    club = Club.current()
    games, today = _read(content, club), timezone.localdate(timezone=club.zone)
    names = find_names(games)
    stored = find_stored(games, names, content)
    for name in dict.fromkeys(names.values()):
        name.choose(options.choices.get(name.number))
    plan = ArchivePlan(options, total=len(games), stored=len(stored))
    usable = _sift(games, names, stored, today, plan)
    incomplete = _incomplete({game.match for game in stored.values()})
    # A stored game is grouped only to lead new ones to its match.
    usable = [game for game in usable if game not in stored or game.tagged_number or stored[game].match in incomplete]
    for group in group_games(usable, longest=options.best_of or MAX_BEST_OF):
        if fresh := [game for game in group.games if game.verdict.valid and game not in stored]:
            home = next((stored[game].match for game in group.games if game in stored), None)
            best_of = home.best_of if home else group.best_of(options.best_of or 1)
            plan.matches.append(PlannedMatch(group, fresh, group.day or options.undated_on or today, best_of, home))
    _leave_out_too_long(plan)
    _join_scored_matches(plan.matches, club)
    plan.matches.sort(key=lambda planned: planned.day)
    plan.left_out.sort(key=lambda each: each.game.record.line)
    wanted = {names[text] for game in games if game not in stored and game.verdict.valid for text in game.names if text}
    plan.names = sorted(wanted, key=lambda name: name.number)
    return plan


def _read(content: bytes, club: Club) -> list[ArchivedGame]:
    records = list(islice(read_games(content, day_first=club.day_first), MAX_ARCHIVE_GAMES + 1))
    if len(records) > MAX_ARCHIVE_GAMES:
        message = _("An archive may hold up to %(most)s games. Split the file in parts.") % {"most": MAX_ARCHIVE_GAMES}
        raise TooLarge("too-large", message, field="file")
    variant = Variant.parse(club.variant)
    games = [ArchivedGame(record, replay(record, variant)) for record in records]
    if not any(game.verdict.plies or any(game.names) for game in games):
        raise BadInput("no-game", _("No game was found in this file. It should be text in AGN."), field="file")
    return games


def _sift(
    games: list[ArchivedGame],
    names: Mapping[str, Name],
    stored: Mapping[ArchivedGame, Game],
    today: date,
    plan: ArchivePlan,
) -> list[ArchivedGame]:
    """Notes why games are left out. Returns those that can be grouped, which a faulty one may still be."""
    usable = []
    seen: dict[Hashable, ArchivedGame] = {}
    for game in games:
        twin = stored.get(game)
        game.sides = (twin.red, twin.green) if twin else tuple(names[text].who if text else None for text in game.names)
        tags = (game.tag(name) for name in ("Date", "Event", "Round", "Game"))
        first = seen.setdefault((turns_digest(game.record, game.verdict), *game.sides, *tags), game)
        reason = None if twin else _why_not(game, first, today)
        if reason is None:
            usable.append(game)
        if not twin and (reason := game.verdict.fault.sentence if game.verdict.fault else reason):
            plan.left_out.append(LeftOut(game, reason))
    return usable


def _why_not(game: ArchivedGame, first: ArchivedGame, today: date) -> Sentence | None:
    day = game.record.date
    if not all(game.names):
        return Sentence("It does not say who played. Add the tags Red and Green.")
    if max(map(len, game.names)) > MAX_NAME_LENGTH:
        return Sentence("A name, alias or club may have up to %(most)s characters.", most=MAX_NAME_LENGTH)
    if None in game.sides:
        return Sentence(
            "Several players are called %(name)s. Choose who is meant.", name=game.names[game.sides.index(None)]
        )
    if game.sides[0] == game.sides[1]:
        return Sentence("Red and Green are the same player.")
    if day and (day > today or day.year not in YEARS):
        return Sentence("Its date, %(date)s, is in the future or before 1900.", date=game.tag("Date"))
    if first is not game:
        return Sentence("The same game as on line %(line)s.", line=first.record.line)
    return None


def _incomplete(matches: set[Match]) -> set[Match]:
    """Those with no result, or with fewer records than their score has games."""
    ids = [match.pk for match in matches]
    games = Game.objects.current().filter(match__gte=min(ids, default=0), match__lte=max(ids, default=0))
    counts = dict(games.order_by().values_list("match").annotate(Count("pk")))
    return {each for each in matches if not each.score or counts[each.pk] < sum(each.score.wins) + each.score.draws}


def _leave_out_too_long(plan: ArchivePlan) -> None:
    reason = Sentence("Its match would be longer than a best of %(most)s. Check the Game tags.", most=MAX_BEST_OF)
    plan.left_out += [
        LeftOut(game, reason) for each in plan.matches if each.best_of > MAX_BEST_OF for game in each.games
    ]
    plan.matches = [planned for planned in plan.matches if planned.best_of <= MAX_BEST_OF]


def _join_scored_matches(matches: list[PlannedMatch], club: Club) -> None:
    """A match that was entered with its score alone gets its records, and is not counted a second time."""
    players = {side for planned in matches for side in planned.group.sides if isinstance(side, Player)}
    scored = Match.objects.filter(status=Match.Status.FINISHED, games=None, first__in=players)
    waiting = defaultdict(list)
    for match in scored.select_related("result").order_by("pk"):
        assert match.score
        wins = frozenset(zip(match.player_ids, match.score.wins, strict=True))
        waiting[timezone.localdate(match.played_at, club.zone), wins].append(match)
    for planned in matches:
        if planned.home is None and (score := planned.group.score(planned.best_of)):
            ids = [side.pk if isinstance(side, Player) else 0 for side in planned.group.sides]
            if fitting := waiting[planned.day, frozenset(zip(ids, score.wins, strict=True))]:
                planned.home = fitting.pop(0)
                planned.best_of = planned.home.best_of
