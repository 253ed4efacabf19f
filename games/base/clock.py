"""Times as people type them: on the club's wall clock."""

from datetime import UTC, datetime, tzinfo

from django.utils.translation import gettext as _

from games.base.refusals import BadInput

YEARS = range(1900, 2200)


def on_club_clock(typed: datetime, zone: tzinfo) -> datetime:
    """The instant meant, in UTC. A time that comes twice, as the clocks go back, is the first of the two."""
    if typed.year not in YEARS:
        raise BadInput("invalid", _("The year must be from 1900 to 2199, not %(year)s.") % {"year": typed.year})
    if typed.tzinfo is not None:
        return typed.astimezone(UTC)
    instant = typed.replace(tzinfo=zone, fold=0).astimezone(UTC)
    if instant.astimezone(zone).replace(tzinfo=None) != typed:
        raise BadInput(
            "no-such-time",
            _("%(time)s does not exist in %(zone)s: the clocks go forward then. Choose an earlier or later time.")
            % {"time": f"{typed:%Y-%m-%d %H:%M}", "zone": zone},
        )
    return instant
