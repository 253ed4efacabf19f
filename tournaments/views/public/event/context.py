from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from games.refusals import say
from tournaments.facts import load_event
from tournaments.formats import Event, PlaceIn, Resolution, Slot, Standing
from tournaments.models import Round, Tournament
from tournaments.views.public.event.boxes import Boxes, entrants_of
from tournaments.views.public.event.stages import Stage, StageRound
from tournaments.views.public.event.standings import table_of


def event_context(tournament: Tournament, *, stage: str = "", number: int | None = None) -> dict[str, Any]:
    """`stages` and `standings` of a tournament, never with a draft.

    `number` picks the round to show in `stage`, or in every stage if none is named.
    """
    if not tournament.started_at:
        return {"stages": [], "standings": None}
    rules, event = tournament.rules, load_event(tournament)
    resolution = rules.resolve(event)
    entrants = entrants_of(tournament, event)
    by_round: dict[tuple[str, int], list[Slot]] = defaultdict(list)
    for slot in resolution.slots:
        by_round[slot.key[:2]].append(slot)
    names = {key: say(rules.round_label(slots[0].key, resolution.slots)) for key, slots in by_round.items()}
    boxes = Boxes(tournament, event, entrants, names)
    times = {each.number: each for each in tournament.rounds.all()}

    rounds: dict[str, list[StageRound]] = defaultdict(list)
    for key, slots in by_round.items():
        counted = slots[0].event_round
        time = times.get(counted) or Round()
        resting = [
            (entrants[player], points)
            for (player, off), points in event.rounds_off.items()
            if off == counted and player in entrants
        ]
        rounds[key[0]].append(StageRound(key[1], names[key], slots, time.opens_at, time.deadline, resting, boxes))

    tables = {
        key: table_of(key, rows, entrants, qualifiers=_qualifiers(key, rows, event, resolution))
        for key, rows in (
            rules.tables(event) if any(rules.stage_kind(key) == "table" for key in rounds) else {}
        ).items()
    }
    stages = [
        Stage(
            key=key,
            kind=rules.stage_kind(key),
            name=say(rules.stage_label(key)),
            rounds=own,
            table=tables.get(key),
            asked=number if stage in ("", key) else None,
            running=tournament.status == Tournament.Status.RUNNING,
        )
        for key, own in rounds.items()
    ]
    if resolution.places_settled:
        stages.sort(key=lambda each: each.kind != "bracket")
    has_bracket = any(each.kind == "bracket" for each in stages)
    return {
        "stages": stages,
        "has_bracket": has_bracket,
        "standings": table_of("overall", rules.standings(event), entrants, by_points=not has_bracket),
        "round_to_pair": resolution.round_to_pair,
    }


def _qualifiers(group: str, rows: Sequence[Standing], event: Event, resolution: Resolution) -> list[int]:
    """Who goes on from a group as things stand. Nobody, before it has a result."""
    if not any(row.wins or row.draws or row.losses for row in rows):
        return []
    sources = (source for slot in resolution.slots for source in slot.sources or ())
    places = sum(isinstance(source, PlaceIn) and source.group == group for source in sources)
    return [row.player for row in rows if row.player not in event.withdrawn_early][:places]
