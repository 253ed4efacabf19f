"""Django's SMTP backend, for passwords such as "contraseña" too: Python's own sends only ASCII."""

import smtplib
from base64 import b64encode
from typing import Any

from django.core.mail.backends import smtp

_GO_ON, _ACCEPTED = 334, 235


class _Plain(smtplib.SMTP):
    def login(self, user: str, password: str, **options: Any) -> tuple[int, bytes]:
        if (user + password).isascii():
            return super().login(user, password, **options)
        self.ehlo_or_helo_if_needed()
        plain = "PLAIN" in self.esmtp_features.get("auth", "").upper().split()
        code, reply = self.docmd("AUTH", "PLAIN" if plain else "LOGIN")
        for answer in [f"\0{user}\0{password}"] if plain else [user, password]:
            if code == _GO_ON:
                code, reply = self.docmd(b64encode(answer.encode()).decode())
        if code != _ACCEPTED:
            raise smtplib.SMTPAuthenticationError(code, reply)
        return code, reply


class _Encrypted(_Plain, smtplib.SMTP_SSL):
    pass


class EmailBackend(smtp.EmailBackend):
    @property
    def connection_class(self) -> type[smtplib.SMTP]:
        return _Encrypted if self.use_ssl else _Plain
