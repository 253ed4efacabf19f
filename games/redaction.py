"""Taking a person's name out of free text and out of records, which must still replay afterwards."""

import re

from games.names import fold, words

_PARTICLES = {"del", "las", "los", "van", "von"}
_TAG_OR_COMMENT = re.compile(r'(\[\s*(\w+)\s*")((?:\\.|[^"\\\n])*)("\s*\])|\{[^}]*\}')
_RULE_TAGS = {"variant", "first", "position", "result", "termination", "date", "game"}


def remove_name(text: str, name: str, *, each_word: bool = False) -> str:
    """Put an ellipsis wherever the name stands, however it is accented, capitalised or spaced."""
    parts = words(name)
    if not parts:
        return text.replace(name, "…") if name else text
    rotations = (parts[turn:] + parts[:turn] for turn in range(len(parts)))
    forms = [r"[\W_]*".join(rotation) for rotation in rotations] + (_telling_words(name) if each_word else [])
    folded = [" " if char.isspace() else fold(char) for char in text]
    origin = [place for place, letters in enumerate(folded) for _ in letters] + [len(text)]
    found = list(re.finditer(rf"(?<![^\W_])(?:{'|'.join(forms)})(?![^\W_])", "".join(folded)))
    for match in reversed(found):
        text = text[: origin[match.start()]] + "…" + text[origin[match.end()] :]
    return text


def remove_name_from_record(record: str, name: str, *, each_word: bool = False) -> str:
    """As `remove_name`, but sparing the turns and the tags that the rules read: someone may be called Green, or A1."""

    def scrub(text: str) -> str:
        return remove_name(text, name, each_word=each_word)

    scrub_turns = scrub if _telling_words(name) else str
    pieces, position = [], 0
    for found in _TAG_OR_COMMENT.finditer(record):
        pieces.append(scrub_turns(record[position : found.start()]))
        if found[1] is None:
            pieces.append(scrub(found[0]))
        else:
            pieces.append(found[0] if found[2].lower() in _RULE_TAGS else found[1] + scrub(found[3]) + found[4])
        position = found.end()
    return "".join(pieces) + scrub_turns(record[position:])


def _telling_words(name: str) -> list[str]:
    return [word for word in words(name) if len(word) > 2 and word.isalpha() and word not in _PARTICLES]
