"""Ways into the demo, made anew at each start so that none is in the source."""

import secrets

from django.contrib.auth.models import User
from django.urls import reverse
from django.utils.translation import gettext as _

from games.base.actors import SYSTEM, Role
from games.club.services.access import issue_link
from games.club.services.staff import add_staff
from games.models import Match, Player

USERNAME = "demo"


def organiser() -> User:
    known = User.objects.filter(username=USERNAME).first()
    return known or add_staff(username=USERNAME, password=secrets.token_hex(20), role=Role.ORGANISER, by=SYSTEM)


def sign_in_lines(base_url: str) -> list[str]:
    password = secrets.token_hex(6)
    user = organiser()
    user.set_password(password)
    user.save()
    account = {"address": base_url + reverse("admin:index"), "username": USERNAME, "password": password}
    lines = [_("Organiser: %(address)s  username %(username)s  password %(password)s") % account]
    waiting = Match.objects.filter(status=Match.Status.READY).values("first")
    if player := Player.objects.listed().filter(pk__in=waiting).first():
        link = reverse("player-sign-in", args=[issue_link(player=player, by=SYSTEM)])
        lines.append(_("Player (%(player)s): %(link)s") % {"player": player, "link": base_url + link})
    return lines
