"""The made-up club's season, and the categories, teams and prizes of its latest open."""

from django.utils import timezone

from games.base.actors import SYSTEM
from tournaments.models import Tournament
from tournaments.seasons.services import create_season
from tournaments.setup.services.settings import edit_tournament


def add_awards() -> None:
    categories: list[dict[str, object]] = [
        {"name": "Sub-16", "born_from": timezone.localdate().year - 16},
        {"name": "Veteranos", "born_to": timezone.localdate().year - 50},
        {"name": "Escolar", "label": "escolar"},
    ]
    prizes = [
        *({"name": name} for name in ("Primer puesto", "Segundo puesto", "Tercer puesto")),
        *({"name": f"Primer puesto, {each['name']}", "category": each["name"]} for each in categories[:2]),
    ]
    opens = Tournament.objects.filter(phases__number=1, phases__format="swiss", started_at__isnull=False)
    for event in opens.order_by("-pk")[:2]:
        edit_tournament(
            tournament=event,
            categories=[*categories, {"name": "Menos de 1500", "rating_below": 1500}],
            team_size=3,
            prizes=[*prizes, {"name": "Mejor equipo", "team": True}],
            by=SYSTEM,
        )
    create_season(
        name="Circuito del Club",
        tournaments=[*Tournament.objects.filter(status="finished").union(opens).values_list("pk", flat=True)],
        place_points=[25, 18, 15, 12, 10, 8, 6, 4, 2, 1],
        attendance_points=2,
        best=4,
        categories=categories,
        prizes=prizes,
        by=SYSTEM,
    )
