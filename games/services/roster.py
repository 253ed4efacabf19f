"""Adding a whole list of players."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field

from django.db import connection, transaction
from django.utils.translation import gettext as _

from games.actors import Actor, require_organiser
from games.models import Player
from games.name_index import NameIndex
from games.names import fold, name_key
from games.refusals import BadInput, TooLarge, say
from games.roster_files import Person, Skipped, UnreadableRoster, read_roster
from games.sentence import Sentence
from games.services.players import add_players, edit_players
from games.services.validation import check_fields

DETAILS = ("alias", "club", "email")
_ROSTER_LOCK = 1

Names = list[tuple[Player, str]]


@dataclass
class Line:
    """`player` is who it is taken to be, or None for somebody new. With `candidates`, the organiser should look."""

    person: Person
    player: Player | None = None
    candidates: list[Player] = field(default_factory=list)
    like_people: list[Person] = field(default_factory=list)

    @property
    def additions(self) -> dict[str, str]:
        """The details that the list has and the roster lacks. A list never overwrites any."""
        given = {name: value for name in DETAILS if (value := getattr(self.person, name))}
        return {name: value for name, value in given.items() if not (self.player and getattr(self.player, name))}


@dataclass
class RosterPlan:
    lines: list[Line]
    skipped: list[Skipped]
    notes: list[Sentence]
    repeats: int = 0


@transaction.atomic
def import_roster(*, plan: RosterPlan, by: Actor) -> tuple[int, int]:
    """Takes what `read_plan` gave. Returns how many players were created, and how many were there already."""
    require_organiser(by)
    _lock_roster()
    _recognise(plan.lines, _roster_names())
    created = sum(line.player is None for line in plan.lines)
    add_lines(lines=plan.lines, by=by)
    return created, len(plan.lines) - created + plan.repeats


@transaction.atomic
def add_lines(*, lines: list[Line], by: Actor) -> list[Player]:
    """Returns each line's player, new or not."""
    edit_players(details={line.player.pk: line.additions for line in lines if line.player and line.additions}, by=by)
    newcomers = [{"name": line.person.name, **line.additions} for line in lines if line.player is None]
    added = iter(add_players(people=newcomers, by=by))
    return [line.player or next(added) for line in lines]


def read_plan(content: bytes) -> RosterPlan:
    """The list alone, before anybody in it is looked for on the roster."""
    try:
        roster = read_roster(content)
    except UnreadableRoster as error:
        refusal, code = (TooLarge, "too-large") if error.too_large else (BadInput, "unreadable")
        raise refusal(code, error.sentence, field="file") from error
    plan = RosterPlan([], roster.skipped, roster.notes)
    _take_people(plan, roster.people)
    plan.skipped.sort(key=lambda skipped: skipped.line)
    if not plan.lines:
        raise BadInput("no-names", _no_names(plan.skipped), field="file")
    return plan


def plan_roster(content: bytes, choices: Mapping[int, int | None] | None = None) -> RosterPlan:
    """What an import would do. `choices` says, by line number, which candidate is meant, or None for nobody."""
    plan, names = read_plan(content), _roster_names()
    _recognise(plan.lines, names)
    _find_doubts(plan.lines, _index(names))
    for line in plan.lines:
        if choices and line.person.line in choices:
            line.player = next((each for each in line.candidates if each.pk == choices[line.person.line]), None)
    return plan


def roster_index() -> NameIndex[Player]:
    return _index(_roster_names())


def _lock_roster() -> None:
    """Or two imports at once would each find everybody new. SQLite has one writer at a time anyway."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_ROSTER_LOCK])


def _roster_names() -> Names:
    """Everybody on the roster, under their name, their alias and the names of the duplicates merged into them."""
    rows = Player.objects.filter(erased=False).order_by("pk").in_bulk()
    return [
        (rows[row.merged_into_id or pk], name) for pk, row in rows.items() for name in (row.name, row.alias) if name
    ]


def _index(names: Names) -> NameIndex[Player]:
    index: NameIndex[Player] = NameIndex()
    for player, name in names:
        index.add(player, name)
    return index


def _no_names(skipped: list[Skipped]) -> str:
    if not skipped:
        return _("No names were found in this list.")
    values = {"line": skipped[-1].line, "reason": say(skipped[-1].reason)}
    return _("No names were found in this list. Line %(line)s: %(reason)s") % values


def _take_people(plan: RosterPlan, people: list[Person]) -> None:
    seen: dict[tuple[str, ...], int] = {}
    for person in people:
        person = _without_bad_email(person, plan)
        first = seen.setdefault(
            (name_key(person.name), *(fold(getattr(person, name)) for name in DETAILS)), person.line
        )
        if first == person.line:
            plan.lines.append(Line(person))
        else:
            plan.repeats += 1
            plan.skipped.append(Skipped(person.line, person.name, Sentence("The same as line %(line)s.", line=first)))


def _without_bad_email(person: Person, plan: RosterPlan) -> Person:
    try:
        check_fields(Player(email=person.email), "email")
    except BadInput:
        sentence = Sentence(
            "Line %(line)s: “%(text)s” is not an e-mail address, so the player is imported without one.",
            line=person.line,
            text=person.email[:100],
        )
        plan.notes.append(sentence)
        return person._replace(email="")
    return person


def _recognise(lines: list[Line], names: Names) -> None:
    """Each player answers for one line at most, the closest first, so that namesakes in a list stay apart."""
    bearers = defaultdict(list)
    for player, name in names:
        bearers[name_key(name)].append(player)
    namesakes = [bearers[name_key(line.person.name)] for line in lines]
    taken: set[Player] = set()
    for fits in (_identical, _compatible, lambda person, player: True):
        for line, players in zip(lines, namesakes, strict=True):
            if line.player is None:
                line.player = next((each for each in players if each not in taken and fits(line.person, each)), None)
                taken.update(filter(None, [line.player]))


def _find_doubts(lines: list[Line], index: NameIndex[Player]) -> None:
    taken = {line.player for line in lines}
    earlier: NameIndex[Person] = NameIndex()
    for line in lines:
        name = line.person.name
        players = index.same(name)
        if line.player is None:
            line.candidates = players[:5] + [each for each in index.similar(name) if each not in taken]
            line.like_people = earlier.same(name)[:5] + earlier.similar(name)
        elif line.player.name != name or not _compatible(line.person, line.player) or not taken.issuperset(players):
            line.candidates = [line.player, *(each for each in players if each not in taken)]
        earlier.add(line.person, name)


def _identical(person: Person, player: Player) -> bool:
    return all(getattr(person, name) == getattr(player, name) for name in ("name", *DETAILS))


def _compatible(person: Person, player: Player) -> bool:
    pairs = [(getattr(person, name), getattr(player, name)) for name in DETAILS]
    return all(fold(listed) == fold(stored) for listed, stored in pairs if listed and stored)
