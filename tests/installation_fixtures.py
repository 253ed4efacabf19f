"""Fixtures for tests that run the real `atara` command."""

import shutil

import pytest

from tests.installation import Installation

WHOLE_SITE = {"migrated_folder", "new_site", "browser", "hall", "postgres", "either_stack"}
# These go through every route or hundreds of random cases, or start programs without a fixture.
LONG_FILES = {
    "test_admin_home_and_lists",
    "test_api_schema",
    "test_commands",
    "test_demo",
    "test_every_page",
    "test_limits",
    "test_permissions",
    "test_privacy",
    "test_properties",
    "test_random_chains",
    "test_random_evenings",
    "test_random_events",
    "test_rating_upkeep",
    "test_validate",
}


@pytest.fixture(scope="session")
def migrated_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("migrated")
    done = Installation(folder).atara("migrate")
    assert done.returncode == 0, done.stderr
    return folder


@pytest.fixture
def installation(migrated_folder, tmp_path):
    """An empty club that is not being served. Copying its database is quicker than migrating one."""
    with Installation(shutil.copytree(migrated_folder, tmp_path / "club")) as installation:
        yield installation


@pytest.fixture
def site(installation):
    yield installation.serve()
    assert "Traceback" not in installation.output


@pytest.fixture
def new_site(tmp_path):
    """Served from a folder that did not exist."""
    with Installation(tmp_path / "new") as installation:
        yield installation.serve()
        assert "Traceback" not in installation.output


def pytest_configure(config):
    config.addinivalue_line("markers", "slow: left out of `make quick`; added by itself to tests of a whole site")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """`-m database` picks the tests worth running again on PostgreSQL, and `-m "not slow"` those of `make quick`."""
    for item in items:
        if WHOLE_SITE & set(item.fixturenames) or item.path.stem in LONG_FILES:
            item.add_marker("slow")
        if item.get_closest_marker("django_db") or {"db", "transactional_db"} & set(item.fixturenames):
            item.add_marker("database")
