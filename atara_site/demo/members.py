"""The made-up members, strongest first."""

from django.utils import timezone

from games.base.actors import SYSTEM
from games.models import Player
from games.players.services.details import add_player

NAMES = (
    "Lucía Núñez",
    "Iker Peña",
    "Marta Ibáñez",
    "Tomás Arce",
    "Joan Güell",
    "Ainhoa Etxeberria",
    "Álvaro Quintana",
    "Nuria Solé",
    "Xoán Carballo",
    "Carmen del Río",
    "Yusuf Amrani",
    "Inés Villalobos",
    "Óscar Redondo",
    "María de los Ángeles Fernández-Montesinos",
    "Zoe Marín",
    "Íñigo Larrea",
    "Paloma Cifuentes",
    "Wei Lin",
    "Ramón Escudero",
    "Elena Popescu",
    "Hugo Bermejo",
    "Candela Robles",
    "Mateo Robles",
    "Begoña Ureña",
)
ALIASES = {"Candela Robles": "Cometa", "Mateo Robles": "Lince"}
CLUBS = ("Anillo Norte", "Círculo del Puerto", "La Diagonal")
AGES = (34, 15, 58, 41, 13, 27, 66, 19)


def add_members() -> list[Player]:
    members = []
    for place, name in enumerate(NAMES):
        age = 11 if name in ALIASES else AGES[place % len(AGES)]
        details = {"born": str(timezone.localdate().year - age), "labels": ["escolar"] if age < 18 else []}
        members.append(
            add_player(name=name, alias=ALIASES.get(name, ""), club=CLUBS[place % len(CLUBS)], by=SYSTEM, **details)
        )
    return members
