"""Schemathesis reads the OpenAPI schema and tries to break each route, in this process."""

import pytest
import schemathesis
from django.core.management import call_command
from django.core.signals import request_finished, request_started
from django.core.wsgi import get_wsgi_application
from django.db import close_old_connections
from drf_spectacular.generators import SchemaGenerator
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance

from games.base.actors import SYSTEM
from games.models import Match, Player, Result
from games.records.services.storing import add_games
from tests import club
from tournaments.models import Tournament

SCHEMA = SchemaGenerator().get_schema(public=True)
ROUTES = [(path, method) for path, methods in SCHEMA["paths"].items() for method in methods]
MODELS = {"players": Player, "matches": Match, "results": Result, "tournaments": Tournament}


@pytest.fixture
def served(organiser):
    """The schema, on a club with something at every address. Requests must not close the test's connection."""
    event = club.tournament(players := club.players(5), "swiss")
    add_games(match=club.open_matches(event)[0], content=club.record("1-0") + club.record("0-1"), by=SYSTEM)
    club.tournament(players[:2], started=False)
    schema = schemathesis.openapi.from_dict(SCHEMA)
    schema.app = get_wsgi_application()
    for signal in (request_started, request_finished):
        signal.disconnect(close_old_connections)
    yield schema
    for signal in (request_started, request_finished):
        signal.connect(close_old_connections)


def test_the_schema_is_valid_and_has_no_warning(tmp_path):
    call_command("spectacular", "--validate", "--fail-on-warn", "--file", tmp_path / "schema.yaml")
    assert "/api/v1/matches/{id}/results/" in (tmp_path / "schema.yaml").read_text()


@pytest.mark.parametrize(("path", "method"), ROUTES)
def test_no_input_gives_a_500_or_an_undocumented_shape(served, organiser, path, method):
    operation, token = served[path][method], club.token_for(organiser)
    model = MODELS.get(path.split("/")[3], Player)
    real = {
        "id": list(model.objects.values_list("pk", flat=True)),
        "player": list(Player.objects.values_list("pk", flat=True)),
    }
    valid = operation.as_strategy()
    invalid = operation.as_strategy(generation_mode=schemathesis.GenerationMode.NEGATIVE)

    @settings(max_examples=30, derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck))
    @given(valid | invalid, st.integers(0, 9))
    def check(case, choice):
        for name, ids in real.items():
            if choice and name in (case.path_parameters or {}):
                case.path_parameters[name] = ids[choice % len(ids)]
        headers = {"Authorization": f"Bearer {token}", "Accept-Encoding": "identity"}
        case.call_and_validate(headers=headers, checks=[not_a_server_error, response_schema_conformance])

    check()
