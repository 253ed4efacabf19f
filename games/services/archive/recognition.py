"""Which of an archive's names and games the club has already."""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field

from games.archives import ArchivedGame
from games.models import Game, Player, Submission
from games.name_index import NameIndex
from games.names import name_key
from games.services.readings import turns_digest
from games.services.roster import roster_index

NEW = "new"
_DATE_TAG = re.compile(r'^\[Date "([0-9.]{10})"\]$', re.MULTILINE)
_DIGESTS_A_QUERY = 500


@dataclass(eq=False)
class Name:
    """A name in the archive, numbered as it first appears. `choice` is a key of `options`, or empty until made."""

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


def find_names(games: list[ArchivedGame]) -> dict[str, Name]:
    """By the name as it is written; spellings that differ only in accents, case or punctuation share one."""
    roster = roster_index()
    earlier: NameIndex[Name] = NameIndex()
    by_key: dict[str, Name] = {}
    names = {}
    for text in dict.fromkeys(text for game in games for text in game.names if text):
        if (key := name_key(text)) not in by_key:
            name = by_key[key] = Name(
                len(by_key) + 1, text, roster.same(text), roster.similar(text), earlier.similar(text)
            )
            earlier.add(name, text)
        names[text] = by_key[key]
    return names


def find_stored(games: list[ArchivedGame], names: Mapping[str, Name], content: bytes) -> dict[ArchivedGame, Game]:
    """The same turns, by the same players, and not on another day. A stored game answers for one in the file."""
    digests = {game: turns_digest(game.record, game.verdict) for game in games}
    twins = _stored_by_digest(list(set(digests.values())))
    uploads = set(Submission.objects.filter(content=content).values_list("pk", flat=True))
    found = {}
    for game, digest in digests.items():
        fitting = [twin for twin in twins[digest] if _is_same(game, twin, names, uploads)]
        if fitting:
            twin = found[game] = min(fitting, key=lambda twin: (twin.replaced, twin.number != game.tagged_number))
            twins[digest].remove(twin)
            for text, player in zip(game.names, (twin.red, twin.green), strict=True):
                if text:
                    names[text].seen_as.add(player)
    return found


def _stored_by_digest(digests: list[str]) -> defaultdict[str, list[Game]]:
    games = Game.objects.select_related("match__first", "match__second", "match__result").defer("review")
    stored = defaultdict(list)
    for start in range(0, len(digests), _DIGESTS_A_QUERY):
        for game in games.filter(turns_digest__in=digests[start : start + _DIGESTS_A_QUERY]):
            stored[game.turns_digest].append(game)
    return stored


def _is_same(game: ArchivedGame, twin: Game, names: Mapping[str, Name], uploads: set[int]) -> bool:
    dated = _DATE_TAG.search(twin.record)
    if dated and game.record.date and dated[1] != game.record.tags["Date"]:
        return False
    sides = zip(game.names, (twin.red, twin.green), strict=True)
    strangers = [names[text] for text, player in sides if text and not names[text].may_be(player)]
    # In a file that was imported or exported before, a name that is nobody's now may have been changed since.
    seen_before = twin.submission_id in uploads or game.tagged_number == twin.number
    return not strangers or (seen_before and len(strangers) == 1 and not strangers[0].same)
