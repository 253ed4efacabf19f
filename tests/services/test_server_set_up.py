"""The nginx and systemd files of docs/hosting.md, taken from that page and given to the real programs."""

import re
import socket
import subprocess
import sys
import textwrap
from pathlib import Path

import requests

from tests.installation import PASSWORD, ROOT
from tests.programs import Program, eventually, free_port, need, self_signed

PAGE = (ROOT / "docs/hosting.md").read_text("utf-8")


def example(first_line):
    return textwrap.dedent(re.search(rf"^    {re.escape(first_line)}\n(    .*\n|\n)+", PAGE, re.MULTILINE)[0])


def replaced(text, replacements):
    for old, new in replacements.items():
        assert old in text
        text = text.replace(old, str(new))
    return text


def answers(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def test_systemd_finds_no_fault_in_the_service(tmp_path):
    unit = tmp_path / "atara.service"
    unit.write_text(replaced(example("[Unit]"), {"/srv/atara/venv/bin": Path(sys.executable).parent}), "utf-8")
    done = subprocess.run([need("systemd-analyze"), "verify", unit], capture_output=True, text=True)
    assert (done.returncode, [line for line in done.stderr.splitlines() if "atara" in line]) == (0, [])


def test_a_club_is_set_up_and_run_through_nginx(installation, tmp_path):
    nginx, plain, secure = need("nginx", "/usr/sbin"), free_port(), free_port()
    certificate, key = self_signed(tmp_path)
    here = {
        "listen 80": f"listen 127.0.0.1:{plain}",
        "listen 443": f"listen 127.0.0.1:{secure}",
        "/etc/letsencrypt/live/club.example.org/fullchain.pem": certificate,
        "/etc/letsencrypt/live/club.example.org/privkey.pem": key,
        "club.example.org": "localhost",
        "/var/log/nginx": tmp_path,
        "127.0.0.1:8000": f"127.0.0.1:{installation.port}",
    }
    scratch = "".join(f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    top = "daemon off; master_process off; pid nginx.pid; events {}"
    (tmp_path / "nginx.conf").write_text(f"{top} http {{ {scratch} {replaced(example('server {'), here)} }}")
    installation.env["ATARA_PUBLIC_URL"] = url = f"https://localhost:{secure}"
    site = installation.serve()
    site.programs.append(proxy := Program([nginx, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]))
    eventually(lambda: answers(secure) or proxy.process.poll() is not None)

    browser = requests.Session()
    browser.trust_env, browser.verify = False, str(certificate)

    def post(address, fields, **options):
        fields = {**fields, "csrfmiddlewaretoken": browser.cookies["csrftoken"]}
        return browser.post(address, fields, headers={"Origin": url, "X-Forwarded-For": "203.0.113.9"}, **options)

    moved = browser.get(f"http://localhost:{plain}/ratings/", allow_redirects=False)
    assert moved.headers["Location"] == "https://localhost/ratings/"
    assert "Strict-Transport-Security" in browser.get(site.setup_link).headers
    club = {"name": "Peña", "language": "es", "time_zone": "UTC", "variant_rings": 4, "variant_sectors": 16}
    account = {"username": "marta", "password": PASSWORD, "password_again": PASSWORD}
    assert post(site.setup_link, club | account).url == f"{url}/admin/"
    assert browser.get(f"{url}/admin/laptop/").status_code == 404

    # An upload that is too large gets the site's explanation, and not nginx's bare page.
    assert "32 MB" in post(f"{url}/admin/roster/import/", {}, files={"file": bytes(33_000_000)}).text
    # A visitor cannot choose the address that their wrong passwords count against.
    post(f"{url}/admin/login/", {"username": "marta", "password": "wrong"})
    assert (
        site.python("""
        from axes.models import AccessAttempt
        return AccessAttempt.objects.get().ip_address
    """)
        == "127.0.0.1"
    )
    assert "Traceback" not in site.output
