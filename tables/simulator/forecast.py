"""What a ramp wins and risks. The bankroll is taken to wander like Brownian motion."""

import math
from dataclasses import dataclass

from .ramp import Ramp
from .tally import Tally


@dataclass(frozen=True)
class Forecast:
    """In cents, for each round dealt, whether it is played or watched."""

    win: float
    win_error: float
    sd: float

    @classmethod
    def of(cls, tally: Tally, ramp: Ramp) -> "Forecast":
        bets = [(row, ramp.step_at(row.count)) for row in tally.counts]
        win = sum(row.share * bet * row.win for row, bet in bets)
        square = sum(row.share * bet**2 * row.square for row, bet in bets)
        sd = math.sqrt(max(square - win**2, 0))
        return cls(win, sd / math.sqrt(tally.rounds), sd)

    @property
    def surely_wins(self) -> bool:
        return self.win > 2 * self.win_error

    @property
    def surely_loses(self) -> bool:
        return self.win < -2 * self.win_error

    @property
    def n0(self) -> float | None:
        """The rounds after which the average win equals one standard deviation."""
        return (self.sd / self.win) ** 2 if self.win > 0 else None

    @property
    def score(self) -> float:
        return 1_000_000 / self.n0 if self.n0 else 0.0

    def ruin(self, bankroll: float) -> float:
        """The chance of ever losing the bankroll."""
        if self.win <= 0:
            return 1.0
        return math.exp(-2 * self.win * bankroll / self.sd**2) if self.sd else 0.0

    def bankroll_for(self, ruin: float) -> float | None:
        """None if no bankroll is enough."""
        return -math.log(ruin) * self.sd**2 / (2 * self.win) if self.win > 0 else None


@dataclass(frozen=True)
class Trip:
    """So many rounds, or fewer if the bankroll is lost first."""

    forecast: Forecast
    bankroll: float
    rounds: float

    @property
    def ahead(self) -> float:
        return self.above(0)

    @property
    def broke(self) -> float:
        return 1 - self.above(-self.bankroll)

    def above(self, result: float) -> float:
        """The chance of lasting the trip, and ending it with more than this gain."""
        mean, sd = self._mean_and_sd()
        if not sd:
            return float(mean > result)
        # By reflection, those who would have got there only by way of going broke.
        mirrored = _normal_below((mean - 2 * self.bankroll - result) / sd)
        weight = -2 * mean * self.bankroll / sd**2
        by_way_of_ruin = mirrored and math.exp(min(weight + math.log(mirrored), 0))
        return max(_normal_below((mean - result) / sd) - by_way_of_ruin, 0)

    def percentile(self, share: float) -> float:
        """The result that this share of trips do no better than."""
        mean, sd = self._mean_and_sd()
        low, high = max(mean - 6 * sd, -self.bankroll), max(mean + 6 * sd, -self.bankroll)
        for _ in range(16):
            middle = (low + high) / 2
            low, high = (middle, high) if 1 - self.above(middle) < share else (low, middle)
        return low

    def _mean_and_sd(self) -> tuple[float, float]:
        return self.forecast.win * self.rounds, self.forecast.sd * math.sqrt(self.rounds)


def _normal_below(z: float) -> float:
    """Unlike `NormalDist.cdf`, it stays accurate far into the lower tail."""
    return math.erfc(-z / math.sqrt(2)) / 2
