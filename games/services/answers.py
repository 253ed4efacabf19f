"""Answering the very claim that a player was shown, whatever the rival has said since."""

from django.db import transaction
from django.utils.translation import gettext as _

from games.actors import Actor
from games.models import Match
from games.refusals import NotAllowed, WrongState
from games.services.claims import claim
from games.services.hosts import lock_match


@transaction.atomic
def answer_claim(*, match: Match, claim_id: int, agree: bool, by: Actor) -> None:
    """Confirm or dispute the rival's claim. Giving the same answer again changes nothing."""
    if not by.is_one_of(*match.player_ids):
        raise NotAllowed("forbidden", _("Only one of its two players can answer a reported result."))
    match, host = lock_match(match, by)
    shown = match.claims.exclude(by_player=by.player).filter(pk=claim_id, first_wins__isnull=False).first()
    if shown is None:
        raise WrongState("no-claim", _("Your opponent has no reported result waiting for your answer."))
    if agree and match.score == shown.score:
        return
    if match.result:
        raise WrongState("stale-claim", _("The result is official. Ask an organiser to correct it."))
    if not shown.standing:
        raise WrongState("stale-claim", _("That report has changed, so your answer was not stored. Look at it again."))
    claim(match, host, shown.score if agree else None, by)
