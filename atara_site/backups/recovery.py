"""Before a command runs on a damaged database: say so, and offer the way back."""

from django.core.management import CommandError, call_command
from django.utils import translation
from django.utils.translation import gettext as _

from atara_site import dialogs
from atara_site.backups import damage
from atara_site.hosting import database
from games.base.terminal import terminal_language


def require_sound_database() -> None:
    """Somebody who is there is asked. Anybody else is given the command, and nothing is changed."""
    with translation.override(terminal_language()):
        if not (fault := damage.find()):
            return
        if not (good := damage.latest_good_snapshot()):
            _begin_again(fault)
            return
        snapshot, taken = good
        offer = _(
            "The latest good snapshot is from %(time)s. Going back to it loses what was entered later, "
            "and keeps the damaged file."
        ) % {"time": f"{taken.astimezone():%Y-%m-%d %H:%M %Z}"}
        if not _agrees(fault, offer, _("Go back to it now?")):
            command = _('To go back, run: atara restore "%(file)s"') % {"file": snapshot}
            raise _declined(fault, offer, command)
        call_command("restore", snapshot)


def _begin_again(fault: str) -> None:
    none = _("There is no good snapshot beside it.")
    offer = _("Set the damaged file aside and start empty? The set-up page can then restore a backup.")
    if not _agrees(fault, none, offer):
        advice = _(
            "`atara restore FILE` brings the club back from a backup, and keeps the damaged file. "
            "For a new club, point ATARA_DATA_DIR at another folder."
        )
        raise _declined(fault, none, advice)
    damage.set_aside()
    database.migrate()


def _agrees(*lines: str) -> bool:
    return dialogs.is_attended() and dialogs.agrees("\n".join(lines))


def _declined(fault: str, offer: str, command: str) -> CommandError:
    if dialogs.WINDOWLESS:
        return CommandError(" ".join([fault, _("Nothing was changed. Open Átara Club again when you have decided.")]))
    return CommandError(f"{fault} {offer} {command}")
