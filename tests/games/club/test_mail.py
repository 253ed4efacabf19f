import asyncio
import email
import email.policy

import pytest
from aiosmtpd.controller import Controller
from django.db import connection
from django.utils import timezone

from games.club.services.mail import RETRY_MINUTES, send_due_notices
from games.matches.services.claims import answer_claim
from games.models import Club, Notice
from tests import club
from tests.programs import eventually, free_port


class PostOffice:
    """A real SMTP server. `meanwhile` runs while the sender waits for its answer."""

    def __init__(self):
        self.port = free_port()
        self.letters, self.refuses, self.meanwhile, self.server = [], set(), None, None

    def open(self):
        self.server = Controller(self, hostname="127.0.0.1", port=self.port, server_hostname="post", ready_timeout=60)
        self.server.start()

    def close(self):
        self.server.stop()

    async def handle_DATA(self, server, session, envelope):
        if self.refuses.intersection(envelope.rcpt_tos):
            return "550 No such mailbox"
        if action := self.meanwhile:
            self.meanwhile = None
            await asyncio.to_thread(on_own_connection, action)
        self.letters.append(
            (envelope.rcpt_tos, email.message_from_bytes(envelope.content, policy=email.policy.default))
        )
        return "250 OK"

    @property
    def recipients(self):
        return sorted(address for addresses, _ in self.letters for address in addresses)

    def to(self, player):
        (letter,) = [letter for addresses, letter in self.letters if addresses == [player.email]]
        return letter


def on_own_connection(action):
    try:
        action()
    finally:
        connection.close()


@pytest.fixture
def post(settings):
    office = PostOffice()
    office.open()
    settings.SENDS_MAIL = True
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT, settings.EMAIL_TIMEOUT = "127.0.0.1", office.port, 60
    settings.PUBLIC_URL = "https://club.example"
    yield office
    office.close()


@pytest.fixture
def ana(db):
    Club(pk=1, language="en").save()
    return club.player("Ana O'Neill & <b>", email="ana@example.org")


@pytest.fixture
def luis(ana):
    return club.player("Luis Real", alias="Halcón", email="luis@example.org")


def test_a_pairing_is_mailed_once_to_each_player(post, ana, luis):
    (match,) = club.open_matches(club.tournament([ana, luis]))
    send_due_notices()
    send_due_notices()
    assert post.to(ana)["Subject"].strip() == "Open, Final: you play Halcón"
    body = post.to(luis).get_content()
    for words in (ana.name, "Table 1", "You are Green", f"https://club.example/matches/{match.pk}/report/"):
        assert words in body
    assert "Real" not in body + post.to(ana).get_content()
    assert not Notice.objects.exists()


def test_a_claim_is_mailed_to_the_rival_as_it_now_stands(post, ana, luis):
    (match,) = club.open_matches(club.tournament([ana, luis], claim_minutes=30))
    club.win(match, luis, by=club.as_player(luis))
    club.win(match, luis, conceded=1, by=club.as_player(luis))
    send_due_notices()
    assert post.recipients == [ana.email]
    assert post.to(ana)["Subject"].strip() == f"Confirm the result: Halcón beats {ana.name} 2–1"
    assert "it becomes official on" in post.to(ana).get_content()


def test_a_dispute_is_mailed_and_the_claim_that_it_answered_is_not(post, ana, luis):
    match = club.win(club.friendly(ana, luis), by=club.as_player(ana))
    answer_claim(match=match, claim_id=match.claims.get().pk, agree=False, by=club.as_player(luis))
    send_due_notices()
    assert post.recipients == [ana.email]
    assert post.to(ana)["Subject"].strip() == "Halcón disputes your result"


def test_nothing_is_sent_about_a_match_that_is_over(post, ana, luis):
    (match,) = club.open_matches(club.tournament([ana, luis]))
    club.win(match, by=club.as_player(ana))
    club.win(match)
    assert Notice.objects.count() == 3
    send_due_notices()
    assert (post.letters, Notice.objects.count()) == ([], 0)


def test_mail_is_in_the_player_s_language_or_else_the_club_s(post, ana):
    Club.objects.update(language="es")
    rival = club.player("Tom", email="tom@example.org", language="en")
    club.tournament([ana, rival])
    send_due_notices()
    assert (post.to(ana)["Content-Language"], post.to(rival)["Content-Language"]) == ("es", "en")


def test_a_name_cannot_add_a_header(post, ana, luis):
    event = club.tournament([ana, luis])
    type(event).objects.update(name="Open\r\nBcc: zoe@example.org")
    send_due_notices()
    assert post.recipients == [ana.email, luis.email]
    assert post.to(ana)["Subject"].strip().startswith("Open Bcc: zoe@example.org,")


def test_mail_waits_for_a_server_that_is_down(post, ana, luis):
    club.tournament([ana, luis])
    post.close()
    send_due_notices()
    post.open()
    send_due_notices()
    assert (post.letters, [notice.attempts for notice in Notice.objects.all()]) == ([], [1, 1])

    Notice.objects.update(due_at=timezone.now())
    send_due_notices()
    assert post.recipients == [ana.email, luis.email]


def test_a_refused_address_holds_up_no_other_and_is_given_up(post, ana, luis):
    club.tournament([ana, luis])
    post.refuses = {ana.email}
    for _ in range(len(RETRY_MINUTES) + 1):
        assert Notice.objects.update(due_at=timezone.now())
        send_due_notices()
        assert post.recipients == [luis.email]
    assert not Notice.objects.exists()


@pytest.mark.django_db(transaction=True)
def test_a_second_worker_can_write_during_a_send_and_doubles_nothing(post, ana, luis):
    club.tournament([ana, luis])
    post.meanwhile = send_due_notices
    send_due_notices()
    assert [addresses for addresses, _ in post.letters] == [[luis.email], [ana.email]]


def test_a_served_site_mails_by_its_worker(post, installation):
    installation.env["EMAIL_URL"] = f"smtp://127.0.0.1:{post.port}"
    site = installation.serve()
    site.python('club.tournament([club.player(name, email=f"{name}@example.org") for name in ("ana", "luis")])')
    eventually(lambda: len(post.letters) == 2)
    assert post.recipients == ["ana@example.org", "luis@example.org"]
    assert f"{site.url}/matches/1/report/" in post.letters[0][1].get_content()


def test_a_server_s_name_that_cannot_be_written_makes_mail_wait_and_is_shown(post, ana, luis, settings, client):
    club.tournament([ana, luis])
    settings.EMAIL_HOST = "mail..invalid"
    for _ in range(2):
        Notice.objects.update(due_at=timezone.now())
        send_due_notices()
    assert [notice.attempts for notice in Notice.objects.filter(due_at__gt=timezone.now())] == [2, 2]
    assert "mail-waiting" in client.get("/healthz").text
