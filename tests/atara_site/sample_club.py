"""A small made-up club with something in each table. Run this module to keep a backup of it for later releases:

python -m tests.atara_site.sample_club
"""

import tempfile
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path

from tests.installation import Installation

KEPT = Path(__file__).parent.parent / "cases" / "backups"
THIS_RELEASE = KEPT / f"{version('atara-club')}.atara"
PLAYED_AT = datetime(2026, 3, 29, 0, 59, 59, 123456, tzinfo=UTC)
NAMES = ["Iñaki Muñoz", "Lucía O'Neil", 'Zoe "Z" \\ 碁', "Álvaro Peña", "Nuria Gil"]
SUBMITTED = b'[Event "Cig\xfce\xf1a"]\r\n' + (KEPT.parent / "records" / "connection.agn").read_bytes().split(b"\n\n")[1]

FILL = "from tests.atara_site.sample_club import fill; fill()"
# Read through today's models, not by the code that makes backups.
CONTENTS = """
from django.apps import apps
def plain(value):
    return bytes(value).hex() if isinstance(value, bytes | memoryview) else value
return {
    model._meta.label: [list(map(plain, row)) for row in model._base_manager.order_by("pk").values_list()]
    for model in apps.get_models(include_auto_created=True)
    if model._meta.app_label not in ("sessions", "axes")
}
"""


def fill():
    from games.actors import ORGANISERS, SCORERS
    from games.models import Game
    from games.score import Score
    from games.services.club import edit_club
    from games.services.records import add_games
    from games.services.results import report_result
    from games.services.reviews import review_game
    from tests import club
    from tournaments.services.setup import delete_tournament

    organiser, scorer = club.staff("marta", ORGANISERS), club.staff("helper", SCORERS)
    edit_club(by=organiser, name="Club de muestra", language="es", time_zone="Atlantic/Canary")
    field = [club.player(NAMES[0], alias="Iña", email="inaki@example.org"), *map(club.player, NAMES[1:])]
    club.token_for(club.as_player(field[0]))

    friendly = club.friendly(*field[:2], played_at=PLAYED_AT)
    add_games(match=friendly, content=SUBMITTED, by=scorer)
    review_game(game_id=Game.objects.get().pk)
    friendly = club.win(friendly, by=scorer)
    club.win(friendly, field[1], conceded=1, by=organiser, replaces=friendly.result_id)
    report_result(match=club.friendly(*field[2:4]), score=Score((2, 1)), by=club.as_player(field[2]))

    club.play_through(club.tournament(field, name="Copa"))
    club.win(club.open_matches(club.tournament(field, "swiss", name="Liga", options={"rounds": 3}))[0])
    delete_tournament(tournament=club.tournament([], started=False), by=organiser)
    club.work()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        installation = Installation(Path(folder))
        installation.atara("migrate").check_returncode()
        installation.python(FILL)
        done = installation.atara("backup", THIS_RELEASE.absolute())
        print(done.stdout or done.stderr, end="")
        raise SystemExit(done.returncode)
