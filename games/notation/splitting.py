"""Parting games that were written one after another, with no result between them."""

from games.notation.reader import read_games
from games.notation.record import GameRecord
from games.notation.referee import Verdict, replay
from games.notation.tags import write_tag
from games.notation.tokens import TOKEN, read_turn
from games.rules import Placement
from games.score import MAX_GAMES, game_number

_SHARED_TAGS = ("Event", "Site", "Date", "Round", "Variant")


def split_games(game: GameRecord, verdict: Verdict) -> list[str]:
    """The record's text, cut wherever a game ends on the board and placements follow. Empty if that is nowhere."""
    texts: list[str] = []
    while len(texts) < MAX_GAMES and (outcome := verdict.position.outcome) and _starts_again(game, verdict):
        cut = _end_of_turn(game, verdict.plies)
        texts.append(f"{game.text[:cut]} {outcome.result}")
        game = next(read_games(_next_header(game) + game.text[cut:].lstrip()))
        verdict = replay(game, verdict.start.variant)
    return [*texts, game.text] if texts else []


def _starts_again(game: GameRecord, verdict: Verdict) -> bool:
    return any(isinstance(read_turn(text), Placement) for text in game.written_turns[verdict.plies :][:1])


def _end_of_turn(game: GameRecord, ply: int) -> int:
    """With the comments that follow it."""
    tokens = TOKEN.finditer(game.text, game.turn_offset(ply))
    end = next(tokens).end()
    for token in tokens:
        if token.lastgroup not in ("comment", "variation"):
            break
        end = token.end()
    return end


def _next_header(game: GameRecord) -> str:
    number = game_number(game.tag("Game"))
    tags = {name: game.tag(name) for name in _SHARED_TAGS}
    tags |= {"Red": game.tag("Green"), "Green": game.tag("Red"), "Game": str(number + 1) if number else ""}
    return "".join(f"{write_tag(name, value)}\n" for name, value in tags.items() if value)
