"""The sentences of the browser's board, by the names that its scripts give them. Values are filled in there."""

from django.utils.translation import gettext as _

from games.board.wording import ways_to_win


def browser_wording() -> dict[str, str]:
    return _faults() | _board() | {f"wins:{way}": sentence for way, sentence in ways_to_win().items()}


def _board() -> dict[str, str]:
    return {
        "red": _("Red"),
        "green": _("Green"),
        "board": _("The board. Red: %(red)s. Green: %(green)s."),
        "place": _("Row %(row)s, %(side)s"),
        "to-place": _("%(name)s to place a piece"),
        "to-play": _("%(name)s to play"),
        "resigned": _("%(name)s resigned"),
        "faulty": _("The record has a fault"),
        "unfinished": _("Unfinished game"),
        "drawn": _("Drawn game"),
        "unclear": _("This text cannot be read as a game, or its tags or result do not fit its turns."),
        "hint:keys": _("Left and right go round a ring, up and down change ring, and Enter chooses."),
        "hint:place": _("Tap a cell of the outer ring to place a piece."),
        "hint:choose": _("Tap a piece to slide it, or choose a ring to turn."),
        "hint:slide": _("Tap a marked cell to slide there."),
        "hint:stuck": _("That piece has nowhere to slide."),
        "hint:turn": _("Use the arrows, or tap where the piece should end up. Then play the turn."),
    }


def _faults() -> dict[str, str]:
    """Those of `games.rules.faults`; a test compares the two word for word."""
    return {
        "unreadable": _(
            "“%(text)s” cannot be read as a turn. Write a placement as a5, a slide as a5-b6 and a rotation as b+3."
        ),
        "no-such-cell": _(
            "There is no cell %(cell)s: this board has rings a to %(last)s and sectors 1 to %(sectors)s."
        ),
        "no-such-cell:ring": _("There is no ring %(ring)s: this board's rings are a to %(last)s."),
        "game-over": _("The game is over: %(side)s has won."),
        "wrong-phase": _("%(cell)s is a placement, but all six pieces are already on the board."),
        "wrong-phase:placing": _("Nothing may slide or turn until all six pieces are placed."),
        "not-outer-ring": _("Pieces are placed on the outer ring, a, and %(cell)s is not on it."),
        "occupied": _("There is already a piece on %(cell)s."),
        "too-close": _("%(cell)s is next to the piece on %(other)s: an empty cell must lie between any two pieces."),
        "no-room": _("A piece on %(cell)s would leave no room for the pieces still to be placed."),
        "not-your-piece": _("%(side)s has no piece on %(cell)s, only on %(pieces)s."),
        "out-of-range": _("%(target)s is out of range of the piece on %(origin)s."),
        "path-blocked": _("The slide %(turn)s would pass over the piece on %(cell)s."),
        "in-rival-range": _("%(target)s is in range of the rival piece on %(rival)s."),
        "crosses-rival-range": _(
            "The slide %(turn)s would pass over %(cell)s, which is in range of the rival piece on %(rival)s."
        ),
        "conflict:slide": _("From %(target)s the piece would have the rival piece on %(rival)s in its range."),
        "take-back": _("%(side)s has just slid from %(target)s to %(origin)s and may not take that back."),
        "bad-amount": _("A ring turns by 1 to %(most)s sectors."),
        "bad-amount:step": _("Under these house rules a ring turns one sector at a time."),
        "ring-not-held": _("%(side)s has no piece on ring %(ring)s, so may not turn it."),
        "ring-shared": _("Ring %(ring)s may not turn while a rival piece is on %(cell)s."),
        "ring-again": _("%(side)s may not turn ring %(ring)s on two turns running."),
        "conflict:rotation": _("After %(turn)s the piece on %(cell)s would be in range of its rival on %(piece)s."),
    }
