"""`atara token`: a key to the API."""

from argparse import ArgumentParser
from typing import Any

from django.contrib.auth.models import User
from django.core.management.base import CommandError
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from atara_site.hosting import database
from games.base.actors import Actor
from games.base.commands import ClubCommand
from games.club.services.access import issue_token


class Command(ClubCommand):
    help = gettext_lazy("Print a new API token for an organiser or a scorer.")

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username", metavar="USERNAME")

    def handle(self, *args: Any, **options: Any) -> None:
        database.migrate()
        name = options["username"]
        user = User.objects.filter(username=name, is_active=True).first()
        if user is None:
            message = _("There is no active user called %(account)s. `atara createsuperuser` makes an organiser.")
            raise CommandError(message % {"account": repr(name)})
        if not Actor.of(user).is_staff:
            message = _("%(account)s is neither an organiser nor a scorer, so this token can change nothing.")
            self.stderr.write(message % {"account": name})
        self.stdout.write(issue_token(user=user))
