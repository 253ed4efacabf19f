"""Which matches still have games to be typed in."""

from django.db.models import Count, F, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce

from games.models import Claim, Game, Match, Photo


def lacking_records(matches: QuerySet[Match]) -> QuerySet[Match]:
    """With fewer records than the result or a report has games; with no score yet, than the match could have."""
    stored = Game.objects.current().filter(match=OuterRef("pk")).order_by().values("match").annotate(count=Count("pk"))
    claims = Claim.objects.filter(match=OuterRef("pk"), standing=True).exclude(first_wins=None)
    claimed = claims.annotate(games=F("first_wins") + F("second_wins") + F("draws")).order_by("-games")
    played = F("result__first_wins") + F("result__second_wins") + F("result__draws")
    counted = matches.exclude(status=Match.Status.VOID).alias(
        stored=Coalesce(Subquery(stored.values("count")), 0),
        played=Coalesce(played, Subquery(claimed.values("games")[:1]), "best_of"),
    )
    return counted.filter(Q(stored__lt=F("played")) | Q(_photographed(), stored=0))


def waiting_to_be_typed(matches: QuerySet[Match]) -> QuerySet[Match]:
    return lacking_records(matches.filter(_photographed())).order_by("pk")


def _photographed() -> Q:
    return Q(pk__in=Photo.objects.values("match"))
