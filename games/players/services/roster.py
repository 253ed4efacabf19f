"""Adding a whole list of players."""

from collections.abc import Mapping
from dataclasses import dataclass

from django.db import connection, transaction
from django.utils.translation import gettext as _

from games.base.actors import Actor, require_organiser
from games.base.refusals import BadInput, TooLarge, say
from games.models import Player
from games.names import fold, name_key, number_key
from games.players.name_index import NameIndex
from games.players.roster_files import Person, Skipped, UnreadableRoster, read_roster
from games.players.services.details import add_players, edit_players, remember_names
from games.players.services.listed_details import with_sound_details
from games.players.services.recognition import DETAILS, KnownPlayers, Line
from games.sentence import Sentence

_ROSTER_LOCK = 1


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
    lock_roster()
    known = KnownPlayers()
    known.recognise(plan.lines)
    _drop_taken_numbers(plan, known)
    created = sum(line.player is None for line in plan.lines)
    add_lines(lines=plan.lines, by=by)
    return created, len(plan.lines) - created + plan.repeats


@transaction.atomic
def add_lines(*, lines: list[Line], by: Actor) -> list[Player]:
    """Returns each line's player, new or not."""
    edit_players(details={line.player.pk: line.additions for line in lines if line.player and line.additions}, by=by)
    answers = [(line.player, line.person.name, line.person.number) for line in lines if line.player and line.answered]
    remember_names(answers=answers, by=by)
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
    plan, known = read_plan(content), KnownPlayers()
    known.recognise(plan.lines)
    known.find_doubts(plan.lines)
    for line in plan.lines:
        if choices and line.person.line in choices:
            line.player = next((each for each in line.candidates if each.pk == choices[line.person.line]), None)
            line.answered = True
    _drop_taken_numbers(plan, known)
    return plan


def roster_index() -> NameIndex[Player]:
    return KnownPlayers().index()


def lock_roster() -> None:
    """Or two imports at once would each find everybody new. SQLite has one writer at a time anyway."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_ROSTER_LOCK])


def _no_names(skipped: list[Skipped]) -> str:
    if not skipped:
        return _("No names were found in this list.")
    values = {"line": skipped[-1].line, "reason": say(skipped[-1].reason)}
    return _("No names were found in this list. Line %(line)s: %(reason)s") % values


def _take_people(plan: RosterPlan, people: list[Person]) -> None:
    seen: dict[tuple[str, ...], int] = {}
    for person in with_sound_details(people, plan.notes):
        details = [number_key(person.number)] if person.number else [fold(getattr(person, name)) for name in DETAILS]
        first = seen.setdefault((name_key(person.name), *details), person.line)
        if first == person.line:
            plan.lines.append(Line(person))
        else:
            plan.repeats += 1
            plan.skipped.append(Skipped(person.line, person.name, Sentence("The same as line %(line)s.", line=first)))


def _drop_taken_numbers(plan: RosterPlan, known: KnownPlayers) -> None:
    """A number that is somebody else's loses no player. Of a family that shares one, the first keeps it."""
    holders: dict[str, object] = dict(known.by_number)
    for line in plan.lines:
        who = line.player or line.person
        if line.person.number and holders.setdefault(number_key(line.person.number), who) != who:
            sentence = Sentence(
                "Line %(line)s: the number %(number)s is another member’s, so the player is imported without it.",
                line=line.person.line,
                number=line.person.number,
            )
            plan.notes.append(sentence)
            line.person = line.person._replace(number="")
