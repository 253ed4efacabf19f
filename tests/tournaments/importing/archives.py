from games.base.actors import SYSTEM
from games.records.services.archive import store_archive
from tournaments.importing.services import jobs
from tournaments.importing.services.plans import Choices, plan_games


def import_archive(content, by=SYSTEM, seconds=60, **choices):
    """As the admin does it, in friendlies unless told otherwise. Returns what the preview showed."""
    chosen = Choices(**{"tournaments": False} | choices)
    submission = store_archive(content=content, by=by)
    plan = plan_games(content, chosen)
    job = jobs.confirm(file=submission, choices=chosen, by=by)
    while jobs.carry_on(seconds):
        pass
    job.refresh_from_db()
    assert job.state == "done"
    return plan.archive
