"""A plan's figures, by the hour and in the player's terms."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from tables.engine import dollars, format_money
from tables.models import Simulation
from tables.planner.plan import Plan, count_label
from tables.simulator import Forecast, Ramp, Tally, Trip, best_ramp
from tables.simulator.optimum import RAMP_COUNTS


class Verdict(NamedTuple):
    tone: str  # a notice's class
    headline: str
    advice: str = ""


class CountRow(NamedTuple):
    true_count: int
    share: float
    edge: float | None  # on each dollar bet. None if the count is too rare to tell.
    spots: int
    win: float  # cents an hour

    @property
    def label(self) -> str:
        return count_label(self.true_count)


@dataclass(frozen=True)
class Outlook:
    """Money is in cents."""

    plan: Plan
    tally: Tally

    @cached_property
    def best(self) -> Ramp:
        return self.plan.best_ramp(self.tally)

    @property
    def ramp(self) -> Ramp:
        return self.plan.ramp or self.best

    @cached_property
    def forecast(self) -> Forecast:
        return Forecast.of(self.tally, self.ramp)

    @property
    def win(self) -> float:
        return self.forecast.win * self.plan.pace

    @property
    def win_error(self) -> float:
        return self.forecast.win_error * self.plan.pace

    @property
    def swing(self) -> int:
        return _whole_dollars(self.forecast.sd * math.sqrt(self.plan.pace))

    @property
    def ruin(self) -> float:
        return self.forecast.ruin(self.plan.bankroll) if self.forecast.sd else 0.0

    @property
    def bankroll_needed(self) -> int | None:
        """Rounded up to three figures, since it is no surer than the win."""
        if (needed := self.forecast.bankroll_for(self.plan.risk / 100)) is None:
            return None
        step: int = 10 ** max(len(str(round(needed))) - 3, 2)
        return math.ceil(needed / step) * step

    @property
    def n0_hours(self) -> float | None:
        return self.forecast.n0 and self.forecast.n0 / self.plan.pace

    @cached_property
    def rows(self) -> list[CountRow]:
        ramp, rounds = self.ramp, self.tally.rounds
        results = {row.count: row for row in self.tally.within(RAMP_COUNTS).counts}
        rows = []
        for count in RAMP_COUNTS:
            spots = ramp.spots_at(count)
            share, win = results[count][1:3] if count in results else (0.0, 0.0)
            edge = win / spots if share * rounds >= 1000 else None
            hourly = share * win * ramp.step_at(count) * self.plan.pace
            rows.append(CountRow(count, share, edge, spots, hourly))
        return rows

    @property
    def played(self) -> float:
        """The share of rounds that are not sat out."""
        return sum(row.share for row in self.rows if self.ramp.step_at(row.true_count))

    @property
    def average_bet(self) -> int:
        """On a round that is played, on all its hands."""
        staked = sum(it.share * it.spots * self.ramp.step_at(it.true_count) for it in self.rows)
        return _whole_dollars(staked / self.played) if self.played else 0

    @property
    def spread(self) -> str:
        bets = [bet for _, bet in self.ramp.steps if bet] or [0]
        return " to ".join(map(format_money, sorted({min(bets), max(bets)})))

    @property
    def leaves_limits(self) -> bool:
        plan = self.plan
        return any(bet and not plan.min_bet <= bet <= plan.max_bet for _, bet in self.ramp.steps)

    @cached_property
    def trip(self) -> Trip:
        return Trip(self.forecast, self.plan.bankroll, self.plan.hours * self.plan.pace)

    @property
    def trip_range(self) -> list[int]:
        """A bad trip, the middle one and a good one."""
        return [_whole_dollars(self.trip.percentile(share)) for share in (0.05, 0.5, 0.95)]

    @property
    def verdict(self) -> Verdict:
        forecast, hourly = self.forecast, format_money(round(abs(self.win)))
        if not forecast.sd:
            return Verdict("", "This ramp sits out every round.")
        if forecast.surely_wins:
            headline = f"This ramp wins {hourly} an hour, on average."
            if self.ruin > self.plan.risk / 100 and (needed := self.bankroll_needed):
                cut = min(math.ceil(100 * (1 - self.plan.bankroll / needed)), 99)
                advice = (
                    f"To hold your risk of ruin to {self.plan.risk:g}%, bring "
                    f"{format_money(needed)}, or cut every bet by about {cut}%."
                )
                return Verdict("", headline, advice)
            return Verdict("success", headline)
        if forecast.surely_loses:
            headline = f"This is a losing ramp: it costs {hourly} an hour, on average."
            return Verdict("error", headline, self._way_to_win())
        return Verdict("", "This ramp is too close to even to call.", self._way_to_win())

    def _way_to_win(self) -> str:
        plan = self.plan
        if Forecast.of(self.tally, self.best).surely_wins:
            return "“Best ramp” finds one that wins."
        freest = best_ramp(self.tally, dollars(5), dollars(500), sit_out=True)
        if not Forecast.of(self.tally, freest).surely_wins:
            return "No ramp beats this game."
        return (
            f"No ramp from {format_money(plan.min_bet)} to {format_money(plan.max_bet)} beats "
            "this game without sitting out. Sit out the bad counts, or spread your bets wider."
        )


@dataclass
class Watched:
    """A plan, and its simulation as far as that has come."""

    plan: Plan
    simulation: Simulation | None = None
    outlook: Outlook | None = None
    trouble: str = ""

    @property
    def is_finished(self) -> bool:
        return self.simulation is not None and self.simulation.is_finished


def _whole_dollars(cents: float) -> int:
    return dollars(round(cents / 100))
