"""What importing an archive would do. Nothing here writes, so nothing here holds a lock."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from itertools import islice
from typing import NamedTuple

from django.db.models import Count
from django.utils import timezone
from django.utils.translation import gettext as _

from games.base.clock import YEARS
from games.base.refusals import BadInput, TooLarge
from games.base.validation import MAX_BEST_OF
from games.models import Club, Game, Match, Player
from games.notation import read_games, replay
from games.notation.versions import with_notes
from games.players.roster_files.people import MAX_NAME_LENGTH
from games.records.archives import ArchivedGame, Group, group_games, usual_lengths
from games.records.services.archive.recognition import Name, find_names
from games.records.services.archive.sameness import Question, find_stored
from games.records.services.submitted_games import turns_digest
from games.rules import Variant
from games.score import Score
from games.sentence import Sentence

MAX_ARCHIVE_GAMES = 20_000


@dataclass(frozen=True)
class ArchiveOptions:
    """With no `best_of`, each match's length is worked out from its games. `choices` go by the name's number.

    `same` answers whether a game is another one again, by its place in the file.
    """

    best_of: int | None = None
    rated: bool = True
    cut_short: bool = False
    undated_on: date | None = None
    choices: Mapping[int, str] = field(default_factory=dict)
    same: Mapping[int, bool] = field(default_factory=dict)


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
    score: Score | None = None


@dataclass
class ArchivePlan:
    options: ArchiveOptions
    total: int
    stored: int
    names: list[Name] = field(default_factory=list)
    matches: list[PlannedMatch] = field(default_factory=list)
    left_out: list[LeftOut] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)


def plan_archive(content: bytes, options: ArchiveOptions) -> ArchivePlan:
    club = Club.current()
    games, today = read_archive(content), timezone.localdate(timezone=club.zone)
    names = find_names(text for game in games for text in game.names)
    stored, questions = find_stored(games, names, content, options.same)
    for name in dict.fromkeys(names.values()):
        name.choose(options.choices.get(name.number))
    plan = ArchivePlan(options, total=len(games), stored=len(stored), questions=questions)
    usable = _sift(games, names, stored, today, plan)
    incomplete = _incomplete({game.match for game in stored.values()})
    # A stored game is grouped only to lead new ones to its match.
    usable = [game for game in usable if game not in stored or game.tagged_number or stored[game].match in incomplete]
    groups = group_games(usable, longest=options.best_of or MAX_BEST_OF)
    usual = usual_lengths(groups)
    for group in groups:
        fresh = [game for game in group.games if game.verdict.valid and game not in stored]
        home = next((stored[game].match for game in group.games if game in stored), None)
        best_of = home.best_of if home else group.best_of(options.best_of or usual.get(group, 1))
        score = group.score(best_of, may_be_short=options.cut_short)
        if fresh or (score and home and awaits_result(home)):
            plan.matches.append(
                PlannedMatch(group, fresh, group.day or options.undated_on or today, best_of, home, score)
            )
    _leave_out_too_long(plan)
    _join_scored_matches(plan.matches, club)
    plan.matches += _annotated(stored, today)
    plan.matches.sort(key=lambda planned: planned.day)
    plan.left_out.sort(key=lambda each: each.game.record.line)
    plan.questions.sort(key=lambda question: question.game.place)
    unsure = {question.game for question in plan.questions}
    unsettled = (game for game in games if game.verdict.valid and (game not in stored or game in unsure))
    plan.names = sorted(
        {names[text] for game in unsettled for text in game.names if text}, key=lambda name: name.number
    )
    return plan


def awaits_result(match: Match) -> bool:
    """Whether a file may give it one: nobody has said anything of it, and it is a friendly or came from an archive."""
    if match.status != Match.Status.READY or match.results.exists():
        return False
    return match.host == Match.FRIENDLY or match.games.filter(submission__created_at__lt=match.created_at).exists()


def _annotated(stored: Mapping[ArchivedGame, Game], today: date) -> Iterator[PlannedMatch]:
    """The stored games to which the file adds comments."""
    for game, twin in stored.items():
        in_force = not twin.replaced and twin.match.status != Match.Status.VOID
        if game.record.comments and in_force and (game.verdict.valid, game.verdict.result) == (twin.valid, twin.result):
            comments = replace(game.record, tags={})
            if with_notes(next(read_games(twin.record)), comments):
                alone = replace(game, number=twin.number)
                yield PlannedMatch(Group([alone]), [alone], game.record.date or today, twin.match.best_of, twin.match)


def too_many() -> TooLarge:
    message = _("An archive may hold up to %(most)s games. Split the file in parts.") % {"most": MAX_ARCHIVE_GAMES}
    return TooLarge("too-large", message, field="file")


def read_archive(content: bytes) -> list[ArchivedGame]:
    club = Club.current()
    records = list(islice(read_games(content, day_first=club.day_first), MAX_ARCHIVE_GAMES + 1))
    if len(records) > MAX_ARCHIVE_GAMES:
        raise too_many()
    variant = Variant.parse(club.variant)
    games = [ArchivedGame(record, replay(record, variant), place) for place, record in enumerate(records, 1)]
    for game in games:
        game.digest = turns_digest(game.record, game.verdict)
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
    usable, asked = [], {question.game for question in plan.questions}
    seen: dict[Hashable, ArchivedGame] = {}
    for game in games:
        twin = stored.get(game)
        game.sides = (twin.red, twin.green) if twin else tuple(names[text].who if text else None for text in game.names)
        tags = (game.tag(name) for name in ("Date", "Event", "Round", "Game", "MatchId"))
        first = seen.setdefault((game.digest, game.verdict.result, *game.sides, *tags), game)
        reason = None if twin else _why_not(game, today)
        if first is not game and not (twin or reason or game in asked):
            plan.questions.append(question := Question(game, first, plan.options.same.get(game.place, True)))
            if question.same:
                reason = Sentence("The same game as on line %(line)s.", line=first.record.line)
        if reason is None:
            usable.append(game)
        if not twin and (reason := game.verdict.fault.sentence if game.verdict.fault else reason):
            plan.left_out.append(LeftOut(game, reason))
    return usable


def _why_not(game: ArchivedGame, today: date) -> Sentence | None:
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
    waiting: defaultdict[Hashable, list[Match]] = defaultdict(list)
    for match in scored.select_related("first", "second", "result").order_by("pk"):
        waiting[timezone.localdate(match.played_at, club.zone), frozenset(match.players)].append(match)
    # Whole matches choose first, and then those of which the file may have only some of the games.
    for whole in (True, False):
        for planned in matches:
            that_day = waiting[planned.day, frozenset(planned.group.sides)]
            if not planned.home and (home := next((each for each in that_day if _fits(planned, each, whole)), None)):
                that_day.remove(home)
                planned.home, planned.best_of = home, home.best_of


def _fits(planned: PlannedMatch, match: Match, whole: bool) -> bool:
    assert match.score
    group = planned.group
    score = match.score if group.sides[0] == match.first else match.score.swapped()
    if group.stated and group.stated.score:
        return group.stated.score.wins == score.wins
    wins = tuple(map(group.wins, group.sides))
    return score.played and (wins == score.wins if whole else wins[0] <= score.wins[0] and wins[1] <= score.wins[1])
