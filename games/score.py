"""The score of a match, and which scores a match can have."""

from dataclasses import dataclass, replace

from games.sentence import Sentence

MAX_GAMES = 99


def wins_needed(best_of: int) -> int:
    return best_of // 2 + 1


def game_number(text: str) -> int | None:
    """What a Game tag says, if a match can have such a game."""
    return int(text) if text.isascii() and text.isdigit() and len(text) < 5 and 1 <= int(text) <= MAX_GAMES else None


@dataclass(frozen=True)
class Score:
    """Every pair is in the order of the match's players."""

    wins: tuple[int, int] = (0, 0)
    draws: int = 0
    forfeit: tuple[bool, bool] = (False, False)
    cut_short: bool = False

    @property
    def played(self) -> bool:
        return not any(self.forfeit)

    @property
    def winner(self) -> int | None:
        """0 or 1, or None for a draw or a double forfeit."""
        first, second = self.wins if self.played else (not self.forfeit[0], not self.forfeit[1])
        return None if first == second else int(second > first)

    def swapped(self) -> "Score":
        """With the players in the other order."""
        return replace(self, wins=self.wins[::-1], forfeit=self.forfeit[::-1])

    def problem(self, *, best_of: int, needs_winner: bool) -> Sentence | None:
        needed = wins_needed(best_of)
        if not self.played:
            if self.wins != (0, 0) or self.draws or self.cut_short:
                return Sentence("A forfeit has no score: give one or the other.")
            return None
        if min(*self.wins, self.draws) < 0 or sum(self.wins) + self.draws > MAX_GAMES:
            return Sentence("A match has from 0 to %(most)s games.", most=MAX_GAMES)
        if max(self.wins) > needed or min(self.wins) == needed:
            return Sentence(
                "A best of %(best_of)s ends when one player reaches %(needed)s, so it cannot end %(score)s.",
                best_of=best_of,
                needed=needed,
                score=str(self),
            )
        if max(self.wins) < needed and not self.cut_short:
            return Sentence(
                "At %(score)s nobody has reached %(needed)s. If play stopped there, mark the match as cut short.",
                score=str(self),
                needed=needed,
            )
        if needs_winner and self.winner is None:
            return Sentence("A knockout match needs a winner, so it cannot end %(score)s.", score=str(self))
        return None

    def __str__(self) -> str:
        if not self.played:
            return "/".join("−" if absent else "+" for absent in self.forfeit)
        return f"{self.wins[0]}–{self.wins[1]}"
