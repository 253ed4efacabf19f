"""The made-up members, strongest first."""

from games.actors import SYSTEM
from games.models import Player
from games.services.players import add_player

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


def add_members() -> list[Player]:
    return [
        add_player(name=name, alias=ALIASES.get(name, ""), club=CLUBS[place % len(CLUBS)], by=SYSTEM)
        for place, name in enumerate(NAMES)
    ]
