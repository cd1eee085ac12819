"""The formulas, and the best ramp."""

import math
from itertools import combinations_with_replacement

import numpy as np
import pytest

from benchmarks.bankrolls import play_trips
from tables.coach import build_book, build_guide
from tables.engine import DOWNTOWN, dollars
from tables.simulator import Forecast, Game, Ramp, Tally, Trip, best_ramp
from tables.simulator.running import Simulator

# At 0 a unit wins −0.01 and at +2 it wins 0.02, with a mean square of 1.25.
TWO_COUNTS = Tally.of([(0, 3000, -300, 375_000), (2, 1000, 200, 125_000)])
RAMP = Ramp.of({0: dollars(10), 1: dollars(25), 2: dollars(50), 3: dollars(100)})


@pytest.fixture(scope="module")
def simulator():
    rules = DOWNTOWN.rules
    return Simulator(Game(rules), build_book(rules), build_guide(rules), seed=1)


@pytest.fixture(scope="module")
def tally(simulator):
    return sum(simulator.batches(0, 40_000_000), Tally())


def test_each_figure_follows_its_definition():
    forecast = Forecast.of(TWO_COUNTS, Ramp.of({1: 10, 2: 100}))
    win, variance = -0.075 + 0.5, 1.25 * (75 + 2500) - 0.425**2
    assert (forecast.win, forecast.sd**2) == pytest.approx((win, variance))
    assert forecast.win_error == pytest.approx(math.sqrt(variance / 4000))
    assert (forecast.n0, forecast.score) == pytest.approx(
        (variance / win**2, 1e6 * win**2 / variance)
    )
    assert forecast.ruin(5000) == pytest.approx(math.exp(-2 * win * 5000 / variance))
    assert forecast.ruin(forecast.bankroll_for(0.05)) == pytest.approx(0.05)


@pytest.mark.parametrize("bet", [10, 0])
def test_a_ramp_that_does_not_win_is_certain_ruin(bet):
    forecast = Forecast.of(TWO_COUNTS, Ramp.of({0: bet}))
    assert (forecast.ruin(10**6), forecast.score, forecast.n0) == (1, 0, None)
    assert forecast.bankroll_for(0.05) is None


@pytest.mark.parametrize(
    ("win", "sd", "bankroll", "broke"),
    [(0, 0, 10, 0), (-5, 100, 10**8, 0), (-5, 100, 10**6, 1), (500, 1000, 10**8, 0)],
)
def test_extreme_trips_have_an_answer(win, sd, bankroll, broke):
    trip = Trip(Forecast(win, 0, sd), bankroll, rounds=10**7)
    assert trip.broke == pytest.approx(broke)
    assert -bankroll <= trip.percentile(0.05) <= trip.percentile(0.95)


def test_a_trip_agrees_with_simulated_bankrolls(simulator, tally):
    trip = Trip(Forecast.of(tally, RAMP), dollars(3000), rounds=4000)
    results = play_trips(simulator, RAMP, trip.bankroll, rounds=4000, trips=10_000)
    assert 0.05 < trip.broke < 0.5
    assert np.mean(results == -trip.bankroll) == pytest.approx(trip.broke, abs=0.015)
    assert np.mean(results > 0) == pytest.approx(trip.ahead, abs=0.015)
    for share in (0.25, 0.5, 0.75, 0.95):
        assert np.mean(results <= trip.percentile(share)) == pytest.approx(share, abs=0.015)


def test_ruin_is_the_chance_of_going_broke_on_an_endless_trip(tally):
    forecast = Forecast.of(tally, RAMP)
    assert Trip(forecast, dollars(3000), 10**8).broke == pytest.approx(forecast.ruin(dollars(3000)))


@pytest.mark.parametrize("sit_out", [False, True])
def test_no_rising_ramp_of_round_bets_scores_more_than_the_best(tally, sit_out):
    few = tally.within(range(-1, 5))
    best = best_ramp(few, dollars(10), dollars(50), sit_out=sit_out)
    bets = [0] * sit_out + list(range(dollars(10), dollars(55), dollars(5)))
    ramps = (dict(enumerate(it, start=-1)) for it in combinations_with_replacement(bets, 6))
    most = max(Forecast.of(few, Ramp.of(ramp)).score for ramp in ramps)
    assert Forecast.of(few, best).score == pytest.approx(most)
    assert {bet for _, bet in best.steps} <= set(bets)
    assert (best.step_at(-1) == 0) == sit_out


@pytest.mark.parametrize("sit_out", [False, True])
def test_where_no_ramp_wins_the_best_is_the_least_bet(sit_out):
    hopeless = Tally.of([(0, 3000, -300, 375_000), (2, 1000, -10, 125_000)])
    assert best_ramp(hopeless, 700, 5000, sit_out=sit_out) == Ramp.of({0: 700})
