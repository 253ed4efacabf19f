"""Erasing a player: their names go, and their matches stay, so that nobody else's results change."""

import logging
from typing import Any

from django.db import DatabaseError, connection, transaction

from games.base.actors import Actor, require_organiser
from games.club.services.history import audit
from games.models import Player
from games.players.queries import find_player
from games.records.services.erasure import Traces, find_traces, remove_traces
from games.sentence import Sentence
from tournaments.entries.services.entries import remove_entry
from tournaments.importing.services.jobs import forget_uploads
from tournaments.models import Entry, Registration, Season, Tournament
from tournaments.play.services.locks import lock

logger = logging.getLogger(__name__)

TEXTS = ("name", "venue", "description", "failure")


def erase_player(*, player: Player, by: Actor) -> Player:
    """Repeating it succeeds. It cannot be undone, and does not reach backups and snapshots made before."""
    require_organiser(by)
    player = find_player(player.pk)
    traces = find_traces(player)
    with transaction.atomic():
        waiting = Entry.objects.filter(player=player, tournament__status=Tournament.Status.REGISTRATION)
        naming = {pk for pk, *texts in Tournament.objects.values_list("pk", *TEXTS) if any(map(traces.stand_in, texts))}
        for pk in sorted({*naming, *waiting.values_list("tournament", flat=True)}):
            tournament = lock(pk)
            for name in TEXTS:
                setattr(tournament, name, traces.scrub(getattr(tournament, name), each_word=name == "description"))
            tournament.save(update_fields=TEXTS)
        _scrub_seasons_and_awards(traces)
        requests = Registration.objects.values_list("pk", "player", "name", "email")
        theirs = [
            pk for pk, who, *texts in requests if who == player.pk or (not who and any(map(traces.stand_in, texts)))
        ]
        Registration.objects.filter(pk__in=theirs).delete()
        for entry in waiting:
            remove_entry(entry=entry, by=by)
        if not Player.objects.select_for_update(no_key=True).get(pk=player.pk).erased:
            remove_traces(traces)
            # A spreadsheet cannot be searched and mended as text can.
            forget_uploads()
            audit(by, Sentence("Erased the name of %(player)s.", player=player), topic=player.topic)
        transaction.on_commit(_forget_old_pages)
    return find_player(player.pk)


def _scrub_seasons_and_awards(traces: Traces) -> None:
    """A season, a category or a prize may be named after somebody."""

    def scrubbed(rows: list[dict[str, Any]]) -> list[dict[str, Any]]:
        return [each | {key: traces.scrub(each[key]) for key in each.keys() & {"name", "category"}} for each in rows]

    for model in (Tournament, Season):
        for pk, name, categories, prizes in model.objects.values_list("pk", "name", "categories", "prizes"):
            if any(map(traces.stand_in, [name, *(each["name"] for each in categories + prizes)])):
                texts = {"name": traces.scrub(name), "categories": scrubbed(categories), "prizes": scrubbed(prizes)}
                model.objects.filter(pk=pk).update(**texts)


def _forget_old_pages() -> None:
    """SQLite keeps what was overwritten, in free pages and in its log, until told to rebuild and empty them."""
    if connection.vendor != "sqlite":
        return
    try:
        with connection.cursor() as cursor:
            cursor.execute("VACUUM")
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            if cursor.fetchone()[0]:
                logger.warning("The database's log is in use, so it keeps an erased name until the site next stops.")
    except DatabaseError as error:
        logger.warning("Could not compact the database after an erasure: %s", error)
