"""A made-up club's past, and ways to look at what an import made of it."""

from games.models import Player, PlayerRating
from tests import club
from tests.tournaments.importing.test_readers import HEADER
from tournaments.models import Tournament
from tournaments.play import places

SHEET = f"""Resultados del club
{HEADER}14/03/2019;Liga;1;Ana Gil;Luis Paz;2-1
14/03/2019;Liga;1;Eva Sol;Descansa;
21/03/2019;Liga;2;Eva Sol;Ana Gil;0-2
28/03/2019;Liga;3;Luis Paz;Eva Sol;+/-
30/03/2019;;;Noa Rey;Ana Gil;½-½
30/03/2019;;;Noa Rey;Ana Gil;aplazado
"""


def table(event):
    event = Tournament.objects.get(pk=event.pk)
    return [(row.rank, Player.objects.get(pk=row.player).name, row.points) for row in places.standings(event)]


def ratings():
    club.work()
    return list(PlayerRating.objects.values_list("player", "value", "matches"))


def archive():
    pairs = (("Ana Gil", "Luis Paz"), ("Ana Gil", "Eva Sol"), ("Luis Paz", "Eva Sol"))
    games = (
        club.record(seed=seed, Red=red, Green=green, Date="2019.03.14", Event="Copa")
        for seed, (red, green) in enumerate(pairs)
    )
    return "\n".join(games).encode()
