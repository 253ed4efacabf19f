"""Ways into the demo, made anew at each start so that none is in the source."""

import secrets

from django.contrib.auth.models import User
from django.urls import reverse
from django.utils.translation import gettext as _

from games.actors import SYSTEM, Role
from games.models import Match, Player
from games.services.access import issue_link
from games.services.staff import add_staff

USERNAME = "demo"


def sign_in_lines(base_url: str) -> list[str]:
    password = secrets.token_hex(6)
    if user := User.objects.filter(username=USERNAME).first():
        user.set_password(password)
        user.save()
    else:
        add_staff(username=USERNAME, password=password, role=Role.ORGANISER, by=SYSTEM)
    account = {"address": base_url + reverse("admin:index"), "username": USERNAME, "password": password}
    lines = [_("Organiser: %(address)s  username %(username)s  password %(password)s") % account]
    waiting = Match.objects.filter(status=Match.Status.READY).values("first")
    if player := Player.objects.listed().filter(pk__in=waiting).first():
        link = reverse("player-sign-in", args=[issue_link(player=player, by=SYSTEM)])
        lines.append(_("Player (%(player)s): %(link)s") % {"player": player, "link": base_url + link})
    return lines
