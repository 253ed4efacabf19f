"""A record while it is being typed or tapped in. Each edit changes as little of the person's text as it can."""

import re
from itertools import islice

from games.notation import GameRecord, Verdict, read_games, replay
from games.notation.tags import canonical_name
from games.notation.tokens import GREEN_OPENS, TOKEN
from games.rules import Side, Variant

MAX_GAMES = 20

_TURN_NUMBER = re.compile(r"(?<![^\s,;])[0-9]{1,4} ?[.)]-?\s*\Z")

Span = tuple[int, int]


class Scoresheet:
    """Of several games in the text, the one in hand is the first with a fault, else the last."""

    def __init__(self, text: str, variant: Variant, *, day_first: bool = True) -> None:
        self.text = text
        self.game = GameRecord(1, 1)
        self.verdicts: list[tuple[GameRecord, Verdict]] = []
        self._start = end = 0
        games = read_games(text, day_first=day_first)
        for self.game in islice(games, MAX_GAMES):
            self._start = text.index(self.game.text, end)
            end = self._start + len(self.game.text)
            self.verdicts.append((self.game, replay(self.game, variant)))
            if self.verdicts[-1][1].fault:
                break
        self.verdict = self.verdicts[-1][1] if self.verdicts else replay(self.game, variant)
        self.too_many_games = self.verdict.valid and next(games, None) is not None

    @property
    def open(self) -> bool:
        """Whether the game takes another turn."""
        return self.verdict.valid and self.verdict.result == "*" and not self.too_many_games

    def replaced(self, game_text: str) -> str:
        """The whole text, with the game in hand rewritten."""
        return self.text[: self._start] + game_text + self.text[self._start + len(self.game.text) :]

    def round_next_turn(self) -> tuple[str, str]:
        """The text that goes before and after one more turn."""
        game, plies = self.game, len(self.game.written_turns)
        point = self._start + (game.result_offset if game.closing_result else len(game.text))
        before, after = self.text[:point].rstrip(), self.text[point:].lstrip()
        if before:
            before += "\n\n" if before.endswith("]") else " "
        if plies % 2 == 0 and not before.endswith((". ", ") ", "… ")):
            before += f"{plies // 2 + 1}. "
        return before, after and f" {after}"

    def ended(self, result: str) -> str:
        """The text with a result that was reached off the board."""
        return self.replaced(f"{self._without(self._result_spans()).rstrip()} {result}")

    def undone(self) -> str | None:
        """The text without its last step: a result reached off the board, else the last turn."""
        game, verdict = self.game, self.verdict
        plies = len(game.written_turns)
        if verdict.valid and verdict.result != "*" and not verdict.position.outcome:
            return self.replaced(self._without(self._result_spans()).rstrip())
        if not plies or (verdict.fault and verdict.fault.ply != plies):
            return None
        cut = game.turn_offset(plies)
        result_tags = [] if verdict.result == "*" else self._tag_spans("Result", "Termination")
        kept = self._without([*result_tags, (cut, len(game.text))])
        return self.replaced(_TURN_NUMBER.sub("", kept).rstrip())

    def started_by(self, side: Side) -> str:
        """The text with the same turns, opened by this side."""
        game, spans = self.game, self._tag_spans("First")
        offset = game.turns_offset
        while opening := GREEN_OPENS.match(game.text, offset):
            spans.append(opening.span(1))
            offset = opening.end()
        text, header = self._without(spans), min([game.turns_offset, *game.tag_offsets.values()])
        if side is Side.GREEN:
            title = text[:header].rstrip()
            text = (title and f"{title}\n") + '[First "Green"]\n' + text[header:].lstrip()
        return self.replaced(text.lstrip())

    def _result_spans(self) -> list[Span]:
        spans = self._tag_spans("Result", "Termination")
        return [*spans, self._token_span(self.game.result_offset)] if self.game.closing_result else spans

    def _tag_spans(self, *names: str) -> list[Span]:
        """A tag may be given twice, so the text is searched for it."""
        tokens = TOKEN.finditer(self.game.text, min(self.game.tag_offsets.values(), default=len(self.game.text)))
        tags = (token for token in tokens if token["tag"] and canonical_name(token["name"]) in names)
        return [self._token_span(tag.start("tag")) for tag in tags]

    def _token_span(self, offset: int) -> Span:
        """A token with the line break after it, so that removing a tag leaves no empty line."""
        end = next(TOKEN.finditer(self.game.text, offset)).end()
        return offset, end + self.game.text.startswith("\n", end)

    def _without(self, spans: list[Span]) -> str:
        text = self.game.text
        for start, end in sorted(spans, reverse=True):
            text = text[:start] + text[end:]
        return text
