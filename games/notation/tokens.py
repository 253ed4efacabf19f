"""The tokens of a record. Every character that is not a gap belongs to one, so nothing can be skipped unseen.

A token is a regular-expression match: `lastgroup` is its kind, and that group's start is its place in the text.
Repeats are possessive, and no scan passes the start of another of its kind, so any text is read in linear time.
Only single characters repeat possessively: Python before 3.11.5 gets that wrong for groups.
"""

import re
from itertools import islice

from games.long_text import cache_if_short
from games.notation.limits import MAX_PLIES, MAX_VARIATION_DEPTH
from games.rules import IllegalTurn, Turn, parse_turn
from games.rules.turns import DASH, INVISIBLE, SLIDE_SIGN, SPACE, TURN

_GAP = rf"\s{INVISIBLE},;\x1a"
_BLANK = rf"[ \t\xa0\u2000-\u200a\u202f\u3000{INVISIBLE}]"
_END = rf"(?![^{_GAP}\[{{])"
_ELLIPSIS = r"(?:(?: ?\.){3,9}|…)"
_DOTS = rf"[.)]?{_BLANK}*+{_ELLIPSIS}"
# A number with no dot counts only where it opens a line of turns, as in a table.
_NUMBER = rf"[0-9]{{1,4}}+(?:{_DOTS}|{_BLANK}*+(?:\.-|\.?\)|\.))|(?<![^\r\n])[1-9][0-9]{{0,3}}+(?=[{_GAP}]++[a-hoA-HO])"
_VERSUS = rf"{_BLANK}*+(?:{DASH}|:){_BLANK}*+"
_HALF = r"(?:½|1[/⁄]2|0[.,]5)"
_RESULT = rf"1{_VERSUS}0|0{_VERSUS}1|{_HALF}(?:{_VERSUS}{_HALF})?|\*"
_MARKS = rf"[!?#]*+(?:{_BLANK}++[!#]++{_END})?"
_QUOTE = "[\"“”„«»'‘’]"
_VALUE = rf'"(?P<exact>(?:[^"\\\r\n]++|\\[^\r\n])*)"|{_QUOTE}(?P<loose>[^\[\]\r\n]*){_QUOTE}'
_WORD = rf"[^{_GAP}\[{{]"
MARKS = ("!", "?", "!!", "??", "!?", "?!")
_INSIDE = r"[^(){}\[]++|\{[^{}]*+\}"
_NESTED = _INSIDE
for _ in range(MAX_VARIATION_DEPTH - 1):
    _NESTED = rf"{_INSIDE}|\((?:{_NESTED})*\)"
# Brackets that do not open with a turn hold somebody's words, which are unreadable.
_VARIATION = rf"\((?=[{_GAP}]*+(?:\{{[^{{}}]*+\}}[{_GAP}]*+)?(?:(?:{_NUMBER})[{_GAP}]*+)?(?:{TURN}))(?:{_NESTED})*\)"

TOKEN = re.compile(
    rf"[{_GAP}]*+(?:"
    rf"(?P<tag>\[{SPACE}*+(?P<name>\w[\w -]*+)[:=]?{SPACE}*+(?:{_VALUE}){SPACE}*+\])"
    rf"|(?:(?:{_NUMBER})[{_GAP}]*+)?(?P<turn>{TURN}){_MARKS}(?:{_END}|(?<=[#!])(?={_RESULT}))"
    rf"|(?P<result>{_RESULT})\.?{_END}"
    rf"|(?P<number>{_NUMBER})"
    r"|(?P<comment>\{[^{}]*+\})"
    rf"|(?P<variation>{_VARIATION})"
    r"|(?P<broken_tag>\[[^\[\]\r\n]*+\]?)"
    rf"|(?P<unreadable>.{_WORD}*+(?:{_BLANK}++{SLIDE_SIGN}{_BLANK}*+{_WORD}*+)*)"
    r"|(?P<end>\Z))"
)
# Turns exactly as the writer spells them, which can be split at the spaces. A short cut: TOKEN reads them the same.
PLAIN_TURNS = re.compile(
    r"(?:[ \r\n]*+(?:[0-9]{1,4}+\. |)"
    r"(?:[a-h][0-9][0-9]?+(?:-[a-h][0-9][0-9]?+|-O|)|[a-h][-+][0-9][0-9]?+|O-[a-h][0-9][0-9]?+)"
    rf"#?+(?=[ \r\n]++[0-9a-hO*])){{0,{MAX_PLIES}}}"
)
GAP = re.compile(rf"[{_GAP}]*+")
REST_OF_LINE = re.compile(r"[^\r\n]*+")
GREEN_OPENS = re.compile(rf"[{_GAP}]*+([0-9]++{_DOTS})")

_LIKE_A_RECORD = re.compile(r"[\[{]|[0-9]{1,3} ?[.)…](?![0-9ºª])|(?:1 ?)?[a-hA-H]\W?[0-9]")
_WHOLE_RESULT = re.compile(_RESULT)


@cache_if_short(8192)
def read_turn(text: str) -> Turn | None:
    try:
        return parse_turn(text)
    except IllegalTurn:
        return None


@cache_if_short(64)
def read_result(text: str) -> str | None:
    """`1-0`, `0-1`, `1/2-1/2` or `*`, from any accepted spelling."""
    if not _WHOLE_RESULT.fullmatch(text):
        return None
    return {"10": "1-0", "01": "0-1", "**": "*"}.get(text[0] + text[-1], "1/2-1/2")


def read_mark(turn: re.Match[str]) -> str:
    """The `!` or `?` that follows the turn in its token."""
    mark = turn.string[turn.end("turn") : turn.end()].replace("#", "").strip()
    return mark if mark in MARKS else ""


def is_title(text: str, start: int) -> bool:
    """Whether the line from here neither begins like a record nor can be read as part of one."""
    if _LIKE_A_RECORD.match(text, start):
        return False
    for token in islice(TOKEN.finditer(text, start), 8):
        if count_lines(text, start, token.start(token.lastgroup or 0)):
            break
        if token.lastgroup == "unreadable":
            return True
    return False


def count_lines(text: str, start: int, end: int) -> int:
    """The line breaks in a stretch of text: LF, CRLF or CR."""
    returns = text.count("\r", start, end)
    return text.count("\n", start, end) + (returns and returns - text.count("\r\n", start, end))


def advance(text: str, start: int, end: int, line: int, column: int) -> tuple[int, int]:
    """The line and column of `end`, given those of `start`."""
    if lines := count_lines(text, start, end):
        return line + lines, end - max(text.rfind("\n", start, end), text.rfind("\r", start, end))
    return line, column + end - start
