import secrets

import pytest

from atara_site.environment import KEY_FILE
from tests.installation import Installation
from tests.services.servers import Postgres, Redis


@pytest.fixture(scope="session")
def postgres():
    server = Postgres()
    yield server
    server.close()


@pytest.fixture(scope="session")
def migrated_database(postgres, tmp_path_factory):
    name = postgres.new_database()
    done = Installation(tmp_path_factory.mktemp("template"), DATABASE_URL=postgres.url(name)).atara("migrate")
    assert done.returncode == 0, done.stderr
    return name


@pytest.fixture
def redis(tmp_path):
    server = Redis(tmp_path)
    yield server
    server.kill()


@pytest.fixture
def federation(postgres, migrated_database, redis, tmp_path):
    """An empty club on PostgreSQL and Redis, with nothing started yet."""
    database = postgres.url(postgres.new_database(migrated_database))
    with Installation(tmp_path / "federation", DATABASE_URL=database, REDIS_URL=redis.url) as installation:
        installation.folder.mkdir()
        (installation.folder / KEY_FILE).write_text(secrets.token_urlsafe(50))
        yield installation


@pytest.fixture(params=["laptop", "federation"])
def either_stack(request):
    """A served site with its workers: embedded on SQLite, or two processes on PostgreSQL and Redis."""
    if request.param == "laptop":
        return request.getfixturevalue("installation").serve()
    federation = request.getfixturevalue("federation")
    federation.worker()
    federation.worker()
    return federation.serve("--web-only")
