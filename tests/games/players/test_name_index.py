import pytest

from games.players.name_index import NameIndex

NAMES = ["José Pérez", "Lucía Núñez García", "Player 01", "Ana"]


@pytest.mark.parametrize(
    ("written", "same", "similar"),
    [
        ("PEREZ, jose", ["José Pérez"], []),
        ("Pérez José", [], ["José Pérez"]),
        ("Pérez Gil, José", [], ["José Pérez"]),
        ("José Peres", [], ["José Pérez"]),
        ("Jsoé Pérez", [], ["José Pérez"]),
        ("José Pérez Gil", [], ["José Pérez"]),
        ("Lucía Núñez", [], ["Lucía Núñez García"]),
        ("L. Núñez", [], ["Lucía Núñez García"]),
        ("Luis Pérez", [], []),
        ("Player 02", [], []),
        ("Ada", [], []),
        ("!", [], []),
    ],
)
def test_who_a_name_may_mean(written, same, similar):
    index = NameIndex()
    for name in NAMES:
        index.add(name, name)
    assert (index.same(written), index.similar(written)) == (same, similar)
