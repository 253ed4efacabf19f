"""The admin's download of the public site."""

import io
import threading
from zipfile import ZipFile

import pytest
from django.urls import reverse

from atara_site.people.services.erasure import erase_player
from atara_site.publishing import bundle
from games.base.actors import SYSTEM
from games.models import Club
from tests import club
from tests.published import faults

pytestmark = pytest.mark.django_db(transaction=True)
ENGLISH = {"Accept-Language": "en"}


@pytest.fixture(autouse=True)
def _own_folder(settings, tmp_path):
    settings.DATA_DIR = tmp_path


def make(client, **answers):
    client.post(reverse("website"), answers, headers=ENGLISH)
    for thread in threading.enumerate():
        if thread.name == "Publishing":
            thread.join()
    return client.get(reverse("website"), headers=ENGLISH).text


def test_the_zip_is_the_site_until_somebody_in_it_is_erased(organiser_client, match, tmp_path):
    assert reverse("website-download") in make(organiser_client)
    club.player("A newcomer")
    ZipFile(io.BytesIO(organiser_client.get(reverse("website-download")).getvalue())).extractall(tmp_path / "site")
    assert "Luis Gil" in (tmp_path / "site/players/index.html").read_text(encoding="utf-8")
    assert list(faults(tmp_path / "site")) == []
    erase_player(player=match.second, by=SYSTEM)
    assert organiser_client.get(reverse("website-download")).status_code == 302
    bundle.discard_outdated()
    assert list(tmp_path.rglob("*.zip")) == []


def test_a_members_only_club_must_agree(organiser_client):
    Club.objects.create(pk=1, members_only=True)
    assert "Tick the box" in make(organiser_client)
    assert bundle.ready() is None
    make(organiser_client, agreed="on")
    assert bundle.ready()


def test_a_folder_that_cannot_be_written_is_explained(organiser_client, tmp_path):
    (tmp_path / "public-site").write_text("in the way")
    assert "could not be saved" in make(organiser_client)
    assert bundle.progress() is None
