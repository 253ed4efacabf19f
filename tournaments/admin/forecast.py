"""How long an event will be, in words."""

from typing import Any

from django.utils.translation import gettext, ngettext

from games.refusals import say
from tournaments.formats import Format


def forecast(rules: Format, options: dict[str, Any], field: int) -> dict[str, Any]:
    """A sentence, and whether it tells of an option that cannot be played."""
    if problems := rules.problems(options, field):
        impossible = any(problem.option for problem in problems)
        return {"text": " ".join(say(problem.sentence) for problem in problems), "impossible": impossible}
    length = rules.forecast(options, field)
    counts = {
        "players": field,
        "rounds": ngettext("%(count)s round", "%(count)s rounds", length.rounds) % {"count": length.rounds},
        "matches": ngettext("%(count)s match", "%(count)s matches", length.matches) % {"count": length.matches},
        "most": length.most_matches,
    }
    if length.most_matches > length.matches:
        text = gettext("%(players)s players need %(rounds)s and %(matches)s, or %(most)s if the final is replayed.")
    else:
        text = gettext("%(players)s players need %(rounds)s and %(matches)s.")
    return {"text": text % counts, "impossible": False}
