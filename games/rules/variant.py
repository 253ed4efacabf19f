"""A board size and its house rules."""

import re
from dataclasses import dataclass
from functools import lru_cache

from games.rules.errors import BadVariant, excerpt
from games.sentence import Sentence

RING_COUNTS = range(3, 9)
SECTOR_COUNTS = range(12, 33, 2)
HOUSE_RULES = ("back", "jump", "step", "striped")

_NAME = re.compile(r"([0-9]{1,3})\s*[x×]\s*([0-9]{1,3})((?:-[a-z]+)*)")


@dataclass(frozen=True, slots=True)
class Variant:
    rings: int
    sectors: int
    house_rules: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if self.rings not in RING_COUNTS:
            raise BadVariant(Sentence("A board has 3 to 8 rings, not %(rings)s.", rings=self.rings))
        if self.sectors not in SECTOR_COUNTS:
            raise BadVariant(
                Sentence("A board has an even number of sectors from 12 to 32, not %(sectors)s.", sectors=self.sectors)
            )
        for rule in self.house_rules:
            if rule not in HOUSE_RULES:
                raise BadVariant(
                    Sentence(
                        "“%(rule)s” is not a house rule. The house rules are: %(known)s.",
                        rule=excerpt(rule),
                        known=", ".join(HOUSE_RULES),
                    )
                )
        object.__setattr__(self, "house_rules", tuple(sorted(set(self.house_rules))))

    @staticmethod
    @lru_cache(maxsize=64)
    def parse(text: str) -> "Variant":
        """Read a name such as `5x20-back-step`, in any letter case."""
        match = _NAME.fullmatch(re.sub("[‐‑‒–—−]", "-", text.strip().lower()))
        if not match:
            raise BadVariant(
                Sentence(
                    "“%(text)s” is not a variant. Write rings and sectors, then any house rules: 4x16 or 5x20-step.",
                    text=excerpt(text),
                )
            )
        return Variant(int(match[1]), int(match[2]), tuple(match[3].split("-")[1:]))

    @property
    def ring_letters(self) -> str:
        """The rings' names, from the outside in."""
        return "abcdefgh"[: self.rings]

    def __str__(self) -> str:
        return "-".join((f"{self.rings}x{self.sectors}", *self.house_rules))


DEFAULT_VARIANT = Variant(4, 16)
