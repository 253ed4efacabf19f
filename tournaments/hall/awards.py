"""The sheets of categories, teams, prizes and diplomas, which a tournament and a season share."""

from typing import Any

from django.utils.translation import gettext_lazy as _

from tournaments.awards.queries import Honours
from tournaments.awards.wording import rankings, winners
from tournaments.models import Season, Tournament

AWARD_SHEETS = {"categories": _("Categories and teams"), "prizes": _("Prizes"), "diplomas": _("Diplomas")}


def lacking_sheets(owner: Tournament | Season) -> set[str]:
    lacking = set() if owner.prizes else {"prizes", "diplomas"}
    return lacking if owner.categories or getattr(owner, "team_size", None) else lacking | {"categories"}


def award_sheet(honours: Honours, sheet: str) -> dict[str, Any]:
    content = {"rankings": rankings(honours)} if sheet == "categories" else {"winners": winners(honours)}
    return {"honours": honours, **content}
