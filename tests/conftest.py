import gc
import os

import pytest
from django.core.cache import cache
from django.test import Client

from games.base.actors import ORGANISERS, SCORERS
from tests import club
from tests.api import Api

pytest_plugins = ["tests.installation_fixtures", "tests.page_fixtures"]
# Commands speak the terminal's language.
os.environ["LANGUAGE"] = "en"


def pytest_collection_finish():
    """All that is loaded by now stays to the end, so the garbage collector need not keep going through it."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True)
def _empty_cache():
    """Live parts are cached by revision, and revisions repeat from test to test."""
    cache.clear()


@pytest.fixture
def organiser(db):
    return club.staff("organiser", ORGANISERS)


@pytest.fixture
def scorer(db):
    return club.staff("scorer", SCORERS)


@pytest.fixture
def organiser_client(organiser):
    return club.signed_in(Client(), organiser)


@pytest.fixture
def scorer_client(scorer):
    return club.signed_in(Client(), scorer)


@pytest.fixture
def api(organiser):
    return Api(organiser)


@pytest.fixture
def match(db):
    """A friendly between Ana, who is Red in game 1, and Luis."""
    return club.friendly(club.player("Ana Peña"), club.player("Luis Gil"))
