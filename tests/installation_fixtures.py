"""Fixtures for tests that run the real `atara` command."""

import shutil

import pytest

from tests.installation import Installation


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


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """`-m database` picks the tests that are worth running again on PostgreSQL."""
    for item in items:
        if item.get_closest_marker("django_db") or {"db", "transactional_db"} & set(item.fixturenames):
            item.add_marker("database")
