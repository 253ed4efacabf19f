"""Calling the HTTP API as a program would."""

import json

from django.test import Client

from tests import club


class Api:
    def __init__(self, actor=None):
        headers = {"Authorization": f"Bearer {club.token_for(actor)}"} if actor else {}
        self.client = Client(enforce_csrf_checks=True, headers={"Accept-Language": "en", **headers})

    def call(self, method, path, body=None, *, status, **headers):
        data = "" if body is None else json.dumps(body)
        response = self.client.generic(method, f"/api/v1/{path}", data, "application/json", headers=headers)
        assert response.status_code == status, response.content
        return response.json()

    def get(self, path, status=200):
        return self.call("GET", path, status=status)

    def list(self, path):
        return self.get(path)["results"]

    def post(self, path, body=None, status=201, **headers):
        return self.call("POST", path, body, status=status, **headers)

    def patch(self, path, body, status=200):
        return self.call("PATCH", path, body, status=status)
