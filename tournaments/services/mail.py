"""Writing and sending the e-mails in the outbox."""


def send_due_notices() -> None:
    raise NotImplementedError
