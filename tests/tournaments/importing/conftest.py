import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse

from tests import club


@pytest.fixture
def send(organiser):
    client = Client(headers={"Authorization": f"Bearer {club.token_for(organiser)}"})

    def send(text, status=200, **fields):
        file = SimpleUploadedFile("past.csv", text if isinstance(text, bytes) else text.encode())
        response = client.post(reverse("api-import"), {"file": file, **fields})
        assert response.status_code == status, response.text
        club.work()
        return response.json()

    send.client = client
    send.undo = lambda answer: client.post(reverse("api-import-undo", args=[answer["id"]]))
    return send
