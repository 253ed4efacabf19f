import pytest

from games.base.actors import SYSTEM
from games.records.services.storing import add_games
from tests import club


@pytest.fixture
def pair(db):
    return club.player("Ana Peña"), club.player("Luis Gil")


@pytest.fixture
def store(pair):
    """Stores a text as the first game of a new friendly, in which Ana is Red unless other players are given."""

    def store(text, players=pair, keep=False, **settings):
        match = club.friendly(*players, **settings)
        add_games(match=match, content=text, by=SYSTEM, keep=keep)
        return match.games.get()

    return store
