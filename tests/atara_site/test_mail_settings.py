"""EMAIL_URL, against real servers that ask for encryption and a password."""

import ssl
from urllib.parse import quote

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from django.core.mail import send_mail

from atara_site import environment
from tests.programs import free_port, self_signed

PASSWORD = "contraseña #1? 100%"


@pytest.mark.parametrize(
    ("url", "port", "encryption"),
    [
        ("smtps://mail.example.org", 465, "SSL"),
        ("smtps://mail.example.org:465", 465, "SSL"),
        ("smtps://mail.example.org:587", 587, "TLS"),
        ("smtp+tls://mail.example.org", 587, "TLS"),
        ("smtp+tls://mail.example.org:465", 465, "SSL"),
        ("smtp+ssl://mail.example.org", 465, "SSL"),
        ("smtp://mail.example.org", 25, ""),
    ],
)
def test_the_scheme_and_the_port_choose_the_encryption(monkeypatch, url, port, encryption):
    monkeypatch.setenv("EMAIL_URL", url)
    config = environment.mail()
    assert config["EMAIL_PORT"] == port
    assert "".join(kind for kind in ("SSL", "TLS") if config.get(f"EMAIL_USE_{kind}")) == encryption


@pytest.mark.parametrize("mark", "#?/")
@pytest.mark.parametrize("start", ["12", "ab"])
def test_a_password_that_needs_escaping_is_told_how(monkeypatch, start, mark):
    monkeypatch.setenv("EMAIL_URL", f"smtp://ana:{start}{mark}cd@mail.example.org")
    with pytest.raises(environment.BadSetting, match="%23 %3F %2F"):
        environment.mail()


@pytest.mark.filterwarnings("ignore:Requiring AUTH while not requiring TLS", "ignore:Session.login_data")
@pytest.mark.parametrize(("scheme", "lacks"), [("smtps", "LOGIN"), ("smtp+tls", "PLAIN")])
def test_mail_goes_out_with_any_password(monkeypatch, settings, tmp_path, scheme, lacks):
    certificate, key = self_signed(tmp_path)
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(certificate, key)
    server = Controller(
        object(),
        hostname="127.0.0.1",
        port=free_port(),
        ready_timeout=60,
        authenticator=lambda *given: AuthResult(success=given[-1] == (b"ana", PASSWORD.encode()), handled=False),
        auth_required=True,
        auth_require_tls=False,
        auth_exclude_mechanism=[lacks],
        **{"ssl_context" if scheme == "smtps" else "tls_context": context},
    )
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    monkeypatch.setenv("EMAIL_URL", f"{scheme}://ana:{quote(PASSWORD)}@localhost:{server.port}")
    for name, value in environment.mail().items():
        setattr(settings, name, value)
    letter = "Hola", "Hola", "club@example.org", ["luis@example.org"]
    server.start()
    try:
        assert send_mail(*letter) == 1
        with pytest.raises(OSError, match="535"):
            send_mail(*letter, auth_user="ana", auth_password="otra contraseña")
    finally:
        server.stop()
