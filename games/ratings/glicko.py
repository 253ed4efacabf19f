"""The arithmetic of Glicko-2. Names follow Glickman's paper: mu, phi and sigma are a rating on its inner scale."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import comb, copysign, exp, log, pi, sqrt

START_VALUE = 1500.0
START_DEVIATION = 200.0
START_VOLATILITY = 0.06
PROVISIONAL_ABOVE = 110.0
TAU = 0.5
DAYS_IN_PERIOD = 10.0
SCALE = 400 / log(10)
DAMPING = 3 / (pi * SCALE) ** 2
TOLERANCE = 1e-6
# No game is taken as surer than this, which keeps the variance finite however far apart two ratings are.
MOST_LOG_ODDS = 20.0


@dataclass(frozen=True, slots=True)
class Rating:
    value: float = START_VALUE
    deviation: float = START_DEVIATION
    volatility: float = START_VOLATILITY

    @property
    def provisional(self) -> bool:
        return self.deviation > PROVISIONAL_ABOVE


def after_idle(rating: Rating, days: float) -> Rating:
    """The rating, less certain after some days without a match. This stands in for step 6 of the paper."""
    if days <= 0:
        return rating
    deviation = sqrt(rating.deviation**2 + (rating.volatility * SCALE) ** 2 * days / DAYS_IN_PERIOD)
    return Rating(rating.value, min(deviation, START_DEVIATION), rating.volatility)


def game_chance(a: Rating, b: Rating) -> float:
    """The chance that `a` wins one game against `b`."""
    return _logistic(_weight(a.deviation**2 + b.deviation**2) * (a.value - b.value) / SCALE)


def match_chance(a: Rating, b: Rating, best_of: int) -> float:
    """The chance that `a` wins most of `best_of` decisive games against `b`."""
    chance = game_chance(a, b)
    return sum(
        comb(best_of, wins) * chance**wins * (1 - chance) ** (best_of - wins)
        for wins in range(best_of // 2 + 1, best_of + 1)
    )


def rate_match(a: Rating, b: Rating, wins_a: int, wins_b: int, draws: int = 0) -> tuple[Rating, Rating]:
    """Both ratings after a match, its games taken as one batch. Grow them with `after_idle` first."""
    games = wins_a + wins_b + draws
    if not games:
        return a, b
    return update(a, [(b, wins_a + draws / 2, games)]), update(b, [(a, wins_b + draws / 2, games)])


def update(rating: Rating, batch: Iterable[tuple[Rating, float, int]]) -> Rating:
    """The rating after a batch of (opponent, points scored, games played)."""
    information = surprise = 0.0
    for opponent, points, games in batch:
        weight = _weight(opponent.deviation**2)
        expected = _logistic(weight * (rating.value - opponent.value) / SCALE)
        information += games * weight * weight * expected * (1 - expected)
        surprise += weight * (points - games * expected)
    phi_squared = (rating.deviation / SCALE) ** 2
    sigma = _volatility(rating.volatility, phi_squared + 1 / information, (surprise / information) ** 2)
    phi_squared = 1 / (1 / phi_squared + information)
    return Rating(rating.value + SCALE * phi_squared * surprise, SCALE * sqrt(phi_squared), sigma)


def _weight(deviation_squared: float) -> float:
    return 1 / sqrt(1 + DAMPING * deviation_squared)


def _logistic(log_odds: float) -> float:
    if abs(log_odds) > MOST_LOG_ODDS:
        log_odds = copysign(MOST_LOG_ODDS, log_odds)
    return 1 / (1 + exp(-log_odds))


def _volatility(sigma: float, variance: float, delta_squared: float) -> float:
    """Step 5 of the paper, by the Illinois method. `variance` is its phi² + v."""
    start = 2 * log(sigma)

    def f(x: float) -> float:
        grown = exp(x)
        total = variance + grown
        return grown * (delta_squared - total) / (2 * total * total) - (x - start) / (TAU * TAU)

    # With tau below 2, f is positive one tau below the start, so the paper's search for a bound ends at once.
    a, b = start, (log(delta_squared - variance) if delta_squared > variance else start - TAU)
    f_a, f_b = f(a), f(b)
    while abs(b - a) > TOLERANCE:
        c = a + (a - b) * f_a / (f_b - f_a)
        f_c = f(c)
        if f_c * f_b <= 0:
            a, f_a = b, f_b
        else:
            f_a /= 2
        b, f_b = c, f_c
    return exp(a / 2)
