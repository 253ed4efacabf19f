"""Which of a file's names the club has already."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from games.models import Player
from games.names import name_key
from games.players.name_index import NameIndex
from games.players.services.roster import roster_index

NEW = "new"


@dataclass(eq=False)
class Name:
    """A name in the file, numbered as it first appears. `choice` is a key of `options`, or empty until made."""

    number: int
    text: str
    same: list[Player]
    similar: list[Player]
    earlier: list["Name"]
    choice: str = ""
    # Whose the name turned out to be, in the games that are stored already.
    seen_as: set[Player] = field(default_factory=set)

    @property
    def key(self) -> str:
        return f"name-{self.number}"

    @property
    def options(self) -> dict[str, "Player | Name"]:
        players = {f"player-{player.pk}": player for player in (*self.same, *self.similar)}
        return {**players, **{name.key: name for name in self.earlier if not name.same}, NEW: self}

    @property
    def doubtful(self) -> bool:
        return len(self.same) > 1 or (not self.same and len(self.options) > 1)

    @property
    def who(self) -> "Player | Name | None":
        """A name stands for a player who has yet to be added."""
        meant = self.options.get(self.choice)
        return meant.who if isinstance(meant, Name) and meant is not self else meant

    def may_be(self, player: Player) -> bool:
        return (
            player.erased
            or player in self.same
            or player in self.similar
            or any(player in name.same for name in self.earlier)
        )

    def choose(self, given: str | None) -> None:
        """Namesakes are never guessed between. A name that is only like another is somebody new, unless told."""
        # An import that goes on from an earlier request finds on the roster the names that were new then.
        given = next((name.choice for name in self.earlier if name.key == given and name.same), given)
        if given in self.options:
            self.choice = given or ""
        elif len(settled := [each for each in (*self.same, *self.similar) if each in self.seen_as] or self.same) == 1:
            self.choice = f"player-{settled[0].pk}"
        elif not self.same:
            self.choice = NEW


def find_names(texts: Iterable[str]) -> dict[str, Name]:
    """By the name as it is written; spellings that differ only in accents, case or punctuation share one."""
    roster = roster_index()
    earlier: NameIndex[Name] = NameIndex()
    by_key: dict[str, Name] = {}
    names = {}
    for text in dict.fromkeys(filter(None, texts)):
        if (key := name_key(text)) not in by_key:
            name = by_key[key] = Name(
                len(by_key) + 1, text, roster.same(text), roster.similar(text), earlier.similar(text)
            )
            earlier.add(name, text)
        names[text] = by_key[key]
    return names
