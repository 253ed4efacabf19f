"""An archive's plan, in the words of its preview."""

from collections.abc import Hashable
from typing import Any

from django.utils.translation import gettext as _

from games.admin.player_fields import player_label
from games.models import Player
from games.notation import suggest
from games.refusals import say
from games.services.archive.plans import ArchivePlan, LeftOut, PlannedMatch
from games.services.archive.recognition import Name

MOST_ROWS = 500
# Each takes up to a quarter of a second.
MOST_WITH_SUGGESTIONS = 5


def describe(plan: ArchivePlan) -> dict[str, Any]:
    games = [game for planned in plan.matches for game in planned.games]
    playing = {side for planned in plan.matches for side in planned.group.sides}
    faulty = [each.game for each in plan.left_out if each.game.verdict.fault][:MOST_WITH_SUGGESTIONS]
    matches = [_match(planned) for planned in plan.matches]
    if len(matches) > MOST_ROWS:
        matches.sort(key=lambda row: not row["remarks"])
    return {
        "plan": plan,
        "games": len(games),
        "undated": sum(len(planned.games) for planned in plan.matches if planned.group.day is None),
        "new_names": [name.text for name in plan.names if name in playing and not name.doubtful],
        "doubtful": [(name, _options(name), _resembles(name)) for name in plan.names if name.doubtful],
        "matches": matches[:MOST_ROWS],
        "more_matches": max(len(matches) - MOST_ROWS, 0),
        "left_out": [_left_out(each, with_suggestions=each.game in faulty) for each in plan.left_out[:MOST_ROWS]],
        "more_left_out": max(len(plan.left_out) - MOST_ROWS, 0),
    }


def _options(name: Name) -> list[tuple[str, str]]:
    def label(meant: Player | Name) -> str:
        if isinstance(meant, Player):
            return f"{player_label(meant)} · #{meant.pk}"
        return _("Somebody new") if meant is name else _("%(name)s, also in this file") % {"name": meant.text}

    return [(key, label(meant)) for key, meant in name.options.items()]


def _resembles(name: Name) -> list[str]:
    return list(dict.fromkeys(_name(meant) for meant in name.options.values() if meant is not name))


def _match(planned: PlannedMatch) -> dict[str, Any]:
    first = planned.group.games[0]
    return {
        "planned": planned,
        "names": [_name(side) for side in planned.group.sides],
        "event": first.tag("Event"),
        "round": first.tag("Round"),
        "remarks": _remarks(planned),
    }


def _name(side: Hashable) -> str:
    return side.staff_name if isinstance(side, Player) else side.text if isinstance(side, Name) else ""


def _remarks(planned: PlannedMatch) -> list[str]:
    group, score, home = planned.group, planned.score, planned.home
    remarks = [] if group.day else [_("It has no date of its own.")]
    if home and home.result:
        remarks.append(_("The games join a match that the club has already, whose result stands."))
    elif home:
        remarks.append(_("The games join a match that the club has already."))
    elif group.faulty:
        remarks.append(_("It gets no result until its faulty game is mended and the file is imported again."))
    elif score is None:
        remarks.append(_("None of its games was finished, so it gets no result."))
    elif score.cut_short:
        remarks.append(_("Nobody has the wins needed, so it is stored as cut short at this score."))
    if group.missing and not home:
        remarks.append(_("Games missing from the file: %(numbers)s.") % {"numbers": ", ".join(map(str, group.missing))})
    warnings = (warning for game in planned.games for warning in game.verdict.warnings)
    return remarks + list(dict.fromkeys(map(say, warnings)))


def _left_out(left_out: LeftOut, *, with_suggestions: bool) -> dict[str, Any]:
    game, fault = left_out.game, left_out.game.verdict.fault
    repairs = suggest(game.record, game.verdict.start.variant) if with_suggestions else []
    return {
        "line": fault.line if fault else game.record.line,
        "turn": fault.ply if fault else 0,
        "names": [name[:100] or "?" for name in game.names],
        "reason": say(left_out.reason),
        "suggestions": [say(repair.describe(*game.names)) for repair in repairs],
    }
