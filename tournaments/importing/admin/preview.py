"""What the previews of results and of games have in common, and what the first adds."""

from collections.abc import Hashable
from typing import Any

from django.utils.translation import gettext as _

from games.base.refusals import say
from games.models import Player
from games.players.admin import player_label
from games.players.roster_files.people import by_reason
from games.records.services.archive.recognition import Name
from tournaments.importing.events import Item, PastEvent
from tournaments.importing.readers.columns import MEANINGS
from tournaments.importing.services.plans import Plan

MOST_ROWS = 500
MATCHES_SHOWN = 20


def describe_names_and_events(plan: Plan) -> dict[str, Any]:
    return {
        "new_names": [name.text for name in plan.newcomers if not name.doubtful],
        "doubtful": [(name, _options(name), _resembles(name)) for name in plan.names if name.doubtful][:MOST_ROWS],
        "events": [_event(event) for event in plan.events[:MOST_ROWS]],
        "event_count": len(plan.events),
        "notes": list(map(say, plan.notes)),
    }


def describe_results(plan: Plan) -> dict[str, Any]:
    matches = plan.matches
    return describe_names_and_events(plan) | {
        "plan": plan,
        "reading": plan.reading,
        "meanings": [(key, say(label)) for key, label in MEANINGS.items()],
        "count": len(matches),
        "sample": [_match(item) for item in matches[:MATCHES_SHOWN]],
        "skipped": by_reason(plan.skipped),
    }


def name_of(side: Hashable) -> str:
    return side.staff_name if isinstance(side, Player) else side.text if isinstance(side, Name) else ""


def _event(event: PastEvent) -> dict[str, Any]:
    return {
        "name": event.name,
        "days": dict.fromkeys(event.days),
        "players": len(event.players),
        "matches": len(event.new_matches),
        "extends": event.home is not None,
    }


def _match(item: Item) -> dict[str, Any]:
    return {"item": item, "names": [name_of(side) for side in item.players]}


def _options(name: Name) -> list[tuple[str, str]]:
    def label(meant: Player | Name) -> str:
        if isinstance(meant, Player):
            return f"{player_label(meant)} · #{meant.pk}"
        return _("Somebody new") if meant is name else _("%(name)s, also in this file") % {"name": meant.text}

    return [(key, label(meant)) for key, meant in name.options.items()]


def _resembles(name: Name) -> list[str]:
    return list(dict.fromkeys(name_of(meant) for meant in name.options.values() if meant is not name))
