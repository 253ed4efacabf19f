"""The position from which a record starts."""

from games.notation.record import Fault, GameRecord
from games.rules import BadPosition, BadVariant, Position, Side, Variant
from games.rules.errors import excerpt
from games.sentence import Sentence

_SIDES = {"Red": Side.RED, "Green": Side.GREEN}


def starting_position(game: GameRecord, variant: Variant) -> tuple[Position, Fault | None]:
    """The start that the tags and an opening `1...` describe, or the nearest to it and why it is in doubt."""
    tags = game.tags
    first = _SIDES.get(tags.get("First", ""), Side.RED if game.green_opens_offset is None else Side.GREEN)
    try:
        variant = Variant.parse(tags["Variant"]) if "Variant" in tags else variant
        start = Position.parse(tags["Position"]) if "Position" in tags else Position.start(variant, first)
    except (BadVariant, BadPosition) as error:
        offset = game.tag_offsets["Variant" if isinstance(error, BadVariant) else "Position"]
        return Position.start(variant, first), game.fault("bad-tag", 0, offset, error.sentence)
    if "First" in tags and tags["First"] not in _SIDES:
        sentence = Sentence("The tag First is Red or Green, not “%(text)s”.", text=excerpt(tags["First"]))
        return start, game.fault("bad-tag", 0, game.tag_offsets["First"], sentence)
    if game.green_opens_offset is not None and start.to_play is Side.RED:
        sentence = Sentence("The opening “1...” says that Green plays first, but the tags say that Red does.")
        return start, game.fault("ambiguous", 0, game.green_opens_offset, sentence)
    return start, _contradiction(game, start, variant, first) if "Position" in tags else None


def _contradiction(game: GameRecord, start: Position, variant: Variant, first: Side) -> Fault | None:
    if "Variant" in game.tags and start.variant != variant:
        sentence = Sentence(
            "The starting position is for %(position)s, but the tag Variant says %(variant)s.",
            position=str(start.variant),
            variant=str(variant),
        )
    elif "First" in game.tags and not start.pieces(start.to_play.rival) and start.to_play is not first:
        sentence = Sentence("The starting position and the tag First disagree on who places first.")
    else:
        return None
    return game.fault("ambiguous", 0, game.tag_offsets["Position"], sentence)
