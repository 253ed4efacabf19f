"""What importing a file would do. Nothing here writes, so nothing here holds a lock."""

from collections import Counter
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from datetime import date
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from games.base.clock import YEARS
from games.base.refusals import BadInput, TooLarge
from games.base.validation import MAX_BEST_OF
from games.models import Club
from games.names import fold
from games.notation.limits import MAX_UPLOAD_BYTES
from games.players.roster_files import Skipped, UnreadableRoster
from games.players.roster_files.people import MAX_NAME_LENGTH
from games.records.archives import Group
from games.records.services.archive import ArchiveOptions, ArchivePlan, plan_archive
from games.records.services.archive.plans import PlannedMatch
from games.records.services.archive.recognition import Name, find_names
from games.score import Score
from games.sentence import Sentence
from tournaments.importing.events import Item, PastEvent, group_events
from tournaments.importing.readers import Hints, PastResult, Reading, read_results
from tournaments.importing.services.sameness import Recogniser, find_homes

MAX_EVENT_NAME = 150
MAX_NAMES = 5_000


@dataclass
class Choices:
    """What the organiser says of a file. `names` go by the name's number; the last three are an archive's."""

    name: str = ""
    day: date | None = None
    rated: bool = True
    day_first: bool | None = None
    columns: dict[int, str] = field(default_factory=dict)
    names: dict[int, str] = field(default_factory=dict)
    tournaments: bool = True
    best_of: int | None = None
    cut_short: bool = False
    same: dict[int, bool] = field(default_factory=dict)

    def to_json(self) -> dict[str, Any]:
        return vars(self) | {"day": self.day and self.day.isoformat()}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Choices":
        given: dict[str, Any] = {
            name: {int(key): each for key, each in value.items()} if isinstance(value, dict) else value
            for name, value in data.items()
        }
        given["day"] = given["day"] and date.fromisoformat(given["day"])
        return cls(**given)


@dataclass
class Plan:
    """`joining` are an archive's games for matches that the club has. `known` counts what it has of the rest."""

    rated: bool
    names: list[Name]
    events: list[PastEvent] = field(default_factory=list)
    friendlies: list[Item] = field(default_factory=list)
    joining: list[PlannedMatch] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    notes: list[Sentence] = field(default_factory=list)
    known: int = 0
    undated: int = 0
    reading: Reading | None = None
    archive: ArchivePlan | None = None

    @property
    def matches(self) -> list[Item]:
        return [*(item for event in self.events for item in event.new_matches), *self.friendlies]

    @property
    def newcomers(self) -> list[Name]:
        playing = {player for item in self.friendlies for player in item.players}
        playing.update(player for event in self.events for player in event.players)
        return [name for name in self.names if name in playing]


def check_size(content: bytes) -> None:
    if len(content) > MAX_UPLOAD_BYTES:
        message = _("An archive may take up to %(most)s MB. Split the file in parts.")
        raise TooLarge("too-large", message % {"most": MAX_UPLOAD_BYTES // 1_000_000}, field="file")


def read(content: bytes, choices: Choices) -> Reading | None:
    check_size(content)
    day_first = Club.current().day_first if choices.day_first is None else choices.day_first
    try:
        return read_results(content, Hints(choices.name, choices.columns, day_first))
    except UnreadableRoster as error:
        refusal, code = (TooLarge, "too-large") if error.too_large else (BadInput, "unreadable")
        raise refusal(code, error.sentence, field="file") from error


def unknown_kind() -> BadInput:
    message = _(
        "No game or result was found in this file. Use a CSV or xlsx file headed Date, Tournament, Round, Player 1, "
        "Player 2 and Result, a crosstable, a TRF report, or games in AGN."
    )
    return BadInput("no-results", message, field="file")


def plan_results(content: bytes, choices: Choices, *, unfinished: int | None = None) -> Plan:
    if not (reading := read(content, choices)):
        raise unknown_kind()
    texts = [place.name for table in reading.tables.values() for place in table]
    texts = list(dict.fromkeys([*texts, *(name for each in reading.results for name in (each.first, each.second))]))
    if len(texts) > MAX_NAMES:
        sentence = Sentence("This list has more than %(most)s players. Split it in parts.", most=MAX_NAMES)
        raise TooLarge("too-large", sentence, field="file")
    names = find_names(text for text in texts if len(text) <= MAX_NAME_LENGTH)
    plan = Plan(choices.rated, list(dict.fromkeys(names.values())), skipped=reading.skipped, reading=reading)
    for name in plan.names:
        name.choose(choices.names.get(name.number))
    items = _items(reading, names, choices, plan)
    _arrange(plan, items, unfinished, whole_events=bool(reading.tables))
    tables = {fold(event or _untitled()): table for event, table in reading.tables.items()}
    for event in plan.events:
        event.venue = reading.venue[:MAX_EVENT_NAME]
        rows = ((names.get(place.name), place) for place in tables.get(fold(event.name), ()))
        event.table = {name.who: (place.rank, place.points) for name, place in rows if name and name.who}
    plan.notes = reading.notes + plan.notes
    plan.skipped.sort(key=lambda skipped: skipped.line)
    return plan


def plan_games(content: bytes, choices: Choices, *, unfinished: int | None = None) -> Plan:
    options = ArchiveOptions(
        choices.best_of, choices.rated, choices.cut_short, choices.day, choices.names, choices.same
    )
    archive = plan_archive(content, options)
    plan = Plan(choices.rated, archive.names, known=archive.stored, archive=archive)
    plan.skipped = [Skipped(game.record.line, " – ".join(game.names), reason) for game, reason in archive.left_out]
    plan.joining = [planned for planned in archive.matches if planned.home]
    items = [_archived(planned, choices) for planned in archive.matches if not planned.home]
    _arrange(plan, items, unfinished, whole_events=False)
    return plan


def _archived(planned: PlannedMatch, choices: Choices) -> Item:
    group, stated = planned.group, planned.group.stated
    event = group.games[0].tag("Event").strip("?- ")[:MAX_EVENT_NAME] or choices.name if choices.tournaments else ""
    first, second = group.sides
    item = Item(first, second, planned.score, planned.day, event, group.games[0].tag("Round")[:40])
    item.best_of, item.rated, item.games = planned.best_of, stated is None or stated.rated, Group(planned.games)
    return item


def _untitled() -> str:
    return _("Imported tournament")


def _items(reading: Reading, names: Mapping[str, Name], choices: Choices, plan: Plan) -> list[Item]:
    today = timezone.localdate(timezone=Club.current().zone)
    items: list[tuple[PastResult, Item]] = []
    lines: dict[Hashable, int] = {}
    for result in reading.results:
        is_open = result.day is None or reading.days_guessed
        plan.undated += is_open
        day = choices.day if is_open and choices.day else result.day
        sides = [name.who if (name := names.get(text)) else None for text in (result.first, result.second) if text]
        if not (reason := _why_not(result, day, sides, today)) and result.round and result.event:
            score = result.score and (result.score if result.first < result.second else result.score.swapped())
            first = lines.setdefault((fold(result.event), day, result.round, frozenset(sides), score), result.line)
            reason = Sentence("The same as line %(line)s.", line=first) if first != result.line else None
        if reason or not day:
            plan.skipped.append(Skipped(result.line, result.text, reason or Sentence("It has no date. Give one.")))
            continue
        event = result.event or (_untitled() if reading.tables else "")
        second = sides[1] if result.second else None
        items.append((result, Item(sides[0], second, result.score, day, event, result.round[:40], result.points)))
        items[-1][1].rated = result.rated
    recogniser = Recogniser(items)
    for result, item in items:
        if item.second is not None and (reason := recogniser.recognise(result, item)):
            plan.known += 1
            plan.skipped.append(Skipped(result.line, result.text, reason))
    return [item for _result, item in items]


def _why_not(result: PastResult, day: date | None, sides: list[Any], today: date) -> Sentence | None:
    if max(len(result.first), len(result.second)) > MAX_NAME_LENGTH:
        return Sentence("A name, alias or club may have up to %(most)s characters.", most=MAX_NAME_LENGTH)
    if "\ufffd" in result.first + result.second:
        return Sentence("Some letters of this name were lost when the file was saved. Save it as xlsx or CSV UTF-8.")
    if len(result.event) > MAX_EVENT_NAME:
        return Sentence("A tournament’s name may have up to %(most)s characters.", most=MAX_EVENT_NAME)
    if None in sides:
        name = (result.first, result.second)[sides.index(None)]
        return Sentence("Several players are called %(name)s. Choose who is meant.", name=name)
    if result.second and sides[0] == sides[1]:
        return Sentence("It has the same player on both sides.")
    if result.score and (_length(result.score) > MAX_BEST_OF):
        return Sentence("No match is longer than a best of %(most)s.", most=MAX_BEST_OF)
    if not (result.second or result.event):
        return Sentence("A bye outside a tournament counts for nothing.")
    if day and (day > today or day.year not in YEARS):
        return Sentence("Its date, %(date)s, is in the future or before 1900.", date=day.isoformat())
    return None


def _length(score: Score) -> int:
    """The shortest match that can end so."""
    return 2 * max(score.wins) + (1 if score.winner is None else -1) if score.played else 0


def _arrange(plan: Plan, items: list[Item], unfinished: int | None, *, whole_events: bool) -> None:
    plan.friendlies = sorted((item for item in items if not (item.event or item.known)), key=lambda item: item.day)
    events = group_events((item for item in items if item.event), whole=whole_events)
    for name, count in Counter(event.name for event in events).items():
        if count > 1:
            plan.notes.append(
                Sentence("“%(name)s” is taken to have been held %(count)s times.", name=name, count=count)
            )
    plan.events = [event for event in events if event.new_matches]
    find_homes(plan.events, unfinished, whole_events=whole_events)
    _give_lengths(plan.friendlies)
    for event in plan.events:
        _give_lengths(event.matches)
        if byes := [item for item in event.items if item.second is None and item.points is None]:
            for bye in byes:
                bye.points = 0 if event.is_league else 1
            note = Sentence("A bye is worth a point, except where everybody plays everybody.")
            plan.notes += [] if note in plan.notes else [note]


def _give_lengths(items: list[Item]) -> None:
    """A score says how long its match was. One with no winner over the board takes the usual length."""
    lengths = Counter(_length(item.score) for item in items if item.score and item.score.winner is not None)
    usual = next((length for length, _count in lengths.most_common() if length), 1)
    for item in items:
        if item.score and not item.best_of:
            decided = item.score.played and item.score.winner is not None
            item.best_of = _length(item.score) if decided else max(_length(item.score), usual)
