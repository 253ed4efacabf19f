import pytest
from django.urls import reverse


@pytest.fixture
def tap(organiser_client):
    """Posts as the desk's script does."""

    def post(route, *args, client=organiser_client, **data):
        return client.post(reverse(route, args=args), data, headers={"Accept": "application/json"})

    return post


@pytest.fixture
def desk(organiser_client):
    return lambda event, client=organiser_client: client.get(reverse("desk", args=[event.pk]))


@pytest.fixture
def agree(organiser_client):
    """Presses the button of a preview."""
    return lambda preview, client=organiser_client: client.post(
        preview.request["PATH_INFO"], dict(preview.context["fields"])
    )
