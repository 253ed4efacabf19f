import pytest
from django.test import Client

from games.actors import ORGANISERS, SCORERS
from tests import club

pytest_plugins = ["tests.installation_fixtures"]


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
