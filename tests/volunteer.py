"""Somebody who has only a browser: they follow links and fill in forms."""

import html
import re
import sys

import requests

from tests.installation import PASSWORD, ROOT
from tests.programs import Program

LINK = re.compile(r"http://\S+/launcher/\w+/\S*")


def click(installation, *options):
    """Runs `atara open` until it has a link for the browser, and returns a volunteer who has followed it."""
    command = [sys.executable, "-m", "atara_site", "open", "--no-browser", *map(str, options)]
    installation.programs.append(program := Program(command, env=installation.env, cwd=ROOT))
    return Volunteer(LINK.search(program.wait_for("/launcher/").output)[0])


class Volunteer:
    def __init__(self, link):
        self.url = re.match(r"http://[^/]+", link)[0]
        self.browser = requests.Session()
        self.browser.trust_env = False
        self.browser.headers["Accept-Language"] = "en"
        self.page = self.browser.get(link, timeout=120)

    @property
    def text(self):
        return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", self.page.text)).split())

    def visit(self, path):
        self.page = self.browser.get(self.url + path, timeout=120)
        return self.text

    def submit(self, path=None, files=None, **fields):
        """To this page's own address, unless another is given."""
        fields["csrfmiddlewaretoken"] = self.browser.cookies.get("csrftoken")
        self.page = self.browser.post(self.url + path if path else self.page.url, fields, files=files, timeout=300)
        return self.text

    def api(self, method, route, body=None):
        headers = {"X-CSRFToken": self.browser.cookies.get("csrftoken")}
        response = self.browser.request(method, f"{self.url}/api/v1/{route}", json=body, headers=headers, timeout=120)
        assert response.ok, response.text
        return response.json()

    def set_up(self):
        account = {"username": "marta", "password": PASSWORD, "password_again": PASSWORD}
        board = {"variant_rings": 4, "variant_sectors": 16}
        self.submit(name="Peña Átara", language="es", time_zone="Europe/Madrid", **account, **board)
        assert self.page.url == f"{self.url}/admin/", self.text
        return self

    def restore(self, name, content):
        return self.submit(re.search(r"/setup/\w+/", self.page.url)[0] + "restore/", {"file": (name, content)})
