"""`atara token`: a key to the API."""

from argparse import ArgumentParser
from typing import Any

from django.contrib.auth.models import User
from django.core.management.base import BaseCommand, CommandError

from atara_site.hosting import database
from games.actors import Actor
from games.services.access import issue_token


class Command(BaseCommand):
    help = "Print a new API token for an organiser or a scorer."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username", metavar="USERNAME")

    def handle(self, *args: Any, **options: Any) -> None:
        database.migrate()
        name = options["username"]
        user = User.objects.filter(username=name, is_active=True).first()
        if user is None:
            raise CommandError(f"There is no active user called {name!r}. `atara createsuperuser` makes an organiser.")
        if not Actor.of(user).is_staff:
            self.stderr.write(f"{name} is neither an organiser nor a scorer, so this token can change nothing.")
        self.stdout.write(issue_token(user=user))
