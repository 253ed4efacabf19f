"""Thin and idempotent: the database says what is due, and a message only says when to look."""

from celery import shared_task

from games.models import Game, StaleRatings
from games.services import claims, ratings, reviews

# Reviews are slow and never urgent. Only the tick queues them, a few at a time, so that no round waits behind them.
REVIEWS_A_TICK = 2


@shared_task
def tick() -> None:
    if StaleRatings.objects.exists():
        update_ratings.delay()
    for match_id in claims.unanswered_claims().values_list("match_id", flat=True):
        settle_claim.delay(match_id)
    for game_id in (
        Game.objects.filter(review__isnull=True).order_by("-id").values_list("pk", flat=True)[:REVIEWS_A_TICK]
    ):
        review_game.delay(game_id)


@shared_task
def update_ratings() -> None:
    """One batch a message, so that a long recomputation lets other work through."""
    if ratings.rate_next_batch():
        update_ratings.delay()


@shared_task
def settle_claim(match_id: int) -> None:
    claims.settle_unanswered(match_id=match_id)


@shared_task
def review_game(game_id: int) -> None:
    reviews.review_game(game_id=game_id)
