"""A record's written result and termination, weighed against the board."""

from games.notation.record import Fault, GameRecord
from games.notation.tags import TERMINATIONS
from games.notation.tokens import read_result
from games.rules import Outcome
from games.rules.errors import excerpt
from games.sentence import Sentence

_DRAWING_TERMINATIONS = ("agreement", "adjudication", "time")


def written_result(game: GameRecord) -> str:
    """The result that the record claims, or `*` if it claims none."""
    closing = game.closing_result or "*"
    return closing if closing != "*" else read_result(game.tags.get("Result", "*")) or "*"


def result_fault(game: GameRecord, outcome: Outcome | None) -> Fault | None:
    tag, closing, plies = game.tags.get("Result"), game.closing_result, len(game.written_turns)
    if tag and not read_result(tag):
        sentence = Sentence("The tag Result is 1-0, 0-1, 1/2-1/2 or *, not “%(text)s”.", text=excerpt(tag))
        return game.fault("bad-tag", plies, game.tag_offsets["Result"], sentence)
    # A `*` left on a form does not contradict a game that the board has decided.
    if tag and closing and tag != closing and not (outcome and "*" in (tag, closing)):
        sentence = Sentence(
            "The tag Result says %(tag)s, but the turns end with %(closing)s.", tag=tag, closing=closing
        )
        return game.fault("result-mismatch", plies, game.result_offset, sentence)
    written = written_result(game)
    if outcome and written not in ("*", outcome.result):
        sentence = Sentence(
            "The record says %(written)s, but on the board %(side)s wins, which is %(result)s.",
            written=written,
            side=outcome.winner.label,
            result=outcome.result,
        )
        offset = game.result_offset if closing == written else game.tag_offsets["Result"]
        return game.fault("result-mismatch", plies, offset, sentence)
    return None


def ending(game: GameRecord, outcome: Outcome | None) -> tuple[str, str | None, list[Sentence]]:
    """The result, termination and warnings of a record that has no fault."""
    result, said, warnings = written_result(game), game.tags.get("Termination"), []
    if outcome:
        result, termination = outcome.result, outcome.termination
        if "*" in (game.closing_result, game.tags.get("Result")):
            warnings.append(
                Sentence("The record is marked unfinished, but %(side)s wins on the board.", side=outcome.winner.label)
            )
    elif result == "*":
        return result, None, warnings
    elif result == "1/2-1/2":
        termination = said if said in _DRAWING_TERMINATIONS else "agreement"
    else:
        termination = said if said in TERMINATIONS else "resignation"
        warnings.append(Sentence("Nobody has won on the board. Check that no turns are missing at the end."))
    if said and said != termination:
        warnings.append(
            Sentence("The tag Termination, “%(text)s”, does not fit this game and was set aside.", text=excerpt(said))
        )
    return result, termination, warnings
