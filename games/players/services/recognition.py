"""Who on the roster each line of a list is. A member's number decides; without one, the name does."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from games.models import Player
from games.names import fold, name_key, number_key, words
from games.players.labels import MOST_LABELS, read_labels
from games.players.name_index import NameIndex
from games.players.roster_files import Person

DETAILS = ("alias", "club", "email", "number", "born", "phone", "labels", "starting_rating")


@dataclass
class Line:
    """`player` is who it is taken to be, or None for somebody new. With `candidates`, the organiser should look."""

    person: Person
    player: Player | None = None
    candidates: list[Player] = field(default_factory=list)
    like_people: list[Person] = field(default_factory=list)
    # Whether the organiser said who it is.
    answered: bool = False

    @property
    def additions(self) -> dict[str, Any]:
        """The details that the list has and the roster lacks. A list never overwrites any, and adds to labels."""
        player, given = self.player or Player(), details_of(self.person)
        added = {name: value for name, value in given.items() if value and not getattr(player, name)}
        if len(player.labels) < len(labels := read_labels([*player.labels, *given["labels"]])) <= MOST_LABELS:
            added["labels"] = labels
        if player.born and given["born"].startswith(f"{player.born}-"):
            added["born"] = given["born"]
        return added

    @property
    def added_texts(self) -> list[str]:
        return [getattr(self.person, name) for name in self.additions]

    @property
    def ignored_texts(self) -> list[str]:
        """What the list says otherwise than the roster."""
        stored = {name: str(getattr(self.player, name, None) or "") for name in ("phone", "starting_rating")}
        texts = [text for name, value in stored.items() if value and (text := getattr(self.person, name)) != value]
        if self.player and "born" not in self.additions and not self.player.born.startswith(self.person.born):
            texts.append(self.person.born)
        return list(filter(None, texts))


def details_of(person: Person) -> dict[str, Any]:
    """As a player stores them. Takes a person whose cells have been checked."""
    texts = {name: getattr(person, name) for name in DETAILS}
    return texts | {"labels": read_labels([person.labels]), "starting_rating": int(person.starting_rating or 0) or None}


class Known(NamedTuple):
    """One way in which a player is known. `row` is their own, or that of a duplicate merged into them."""

    player: Player
    row: Player
    name: str


class KnownPlayers:
    def __init__(self) -> None:
        rows = Player.objects.filter(erased=False).order_by("pk").in_bulk()
        self.by_name: defaultdict[str, list[Known]] = defaultdict(list)
        self.by_player: defaultdict[Player, list[Known]] = defaultdict(list)
        self.by_number: dict[str, Player] = {}
        # A player's own name and number come before the same ones on somebody's duplicate.
        for row in sorted(rows.values(), key=lambda row: row.merged_into_id is not None):
            player = rows[row.merged_into_id or row.pk]
            for name in filter(None, (row.name, row.alias if row is player or row.alias != player.alias else "")):
                self.by_name[name_key(name)].append(known := Known(player, row, name))
                self.by_player[player].append(known)
            if row.number:
                self.by_number.setdefault(number_key(row.number), player)

    def index(self) -> NameIndex[Player]:
        index: NameIndex[Player] = NameIndex()
        for player, names in self.by_player.items():
            for known in names:
                index.add(player, known.name)
        return index

    def recognise(self, lines: list[Line]) -> None:
        """Each known name answers for one line at most, the closest first, so that namesakes in a list stay apart."""
        taken: set[Known] = set()
        for line in lines:
            line.player = self._by_number(line.person)
            taken.update([known for known in self._named(line.person) if known.player == line.player][:1])
        for fits in (_identical, _compatible, lambda person, row: True):
            for line in (line for line in lines if line.player is None):
                free = (known for known in self._named(line.person) if known not in taken)
                if known := next((known for known in free if fits(line.person, known.row)), None):
                    line.player = known.player
                    taken.add(known)

    def find_doubts(self, lines: list[Line]) -> None:
        index, taken = self.index(), {line.player for line in lines}
        earlier: NameIndex[Person] = NameIndex()
        for line in lines:
            person, players = line.person, index.same(line.person.name)
            if line.player is None:
                line.candidates = players[:5] + [each for each in index.similar(person.name) if each not in taken]
                line.like_people = earlier.same(person.name)[:5] + earlier.similar(person.name)
            else:
                others = [each for each in players if each not in taken and self._holder(person) != line.player]
                rows = [known.row for known in self.by_player[line.player]]
                if others or not any(row.name == person.name and _compatible(person, row) for row in rows):
                    line.candidates = [line.player, *others]
            earlier.add(person, person.name)

    def _holder(self, person: Person) -> Player | None:
        return self.by_number.get(number_key(person.number))

    def _by_number(self, person: Person) -> Player | None:
        """Under another name too, unless that is plainly somebody else's, or of a club with numbers of its own."""
        if not (holder := self._holder(person)):
            return None
        if any(known.player == holder for known in self._named(person)):
            return holder
        alike = any(set(words(person.name)) & set(words(known.name)) for known in self.by_player[holder])
        other_club = person.club and holder.club and fold(person.club) != fold(holder.club)
        return None if other_club or (self._named(person) and not alike) else holder

    def _named(self, person: Person) -> list[Known]:
        """Those of this name, but for members with another number or year of birth."""
        named = self.by_name.get(name_key(person.name), [])
        holder = self._holder(person)
        return [each for each in named if each.player == holder or not _plainly_another(person, each.player)]


def _plainly_another(person: Person, player: Player) -> bool:
    born_apart = person.born and player.born and person.born[:4] != player.born[:4]
    return bool(born_apart or (person.number and player.number))


def _identical(person: Person, row: Player) -> bool:
    listed = {**details_of(person), "name": person.name, "number": row.number}
    return all(getattr(row, name) == value for name, value in listed.items())


def _compatible(person: Person, row: Player) -> bool:
    pairs = [(getattr(person, name), getattr(row, name)) for name in ("alias", "club", "email")]
    return all(fold(listed) == fold(stored) for listed, stored in pairs if listed and stored)
