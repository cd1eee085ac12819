"""Bankrolls played out round by round, to hold the simulator's formulas against."""

from itertools import count

import numpy as np

from tables.simulator import Ramp
from tables.simulator.running import BATCH_ROUNDS, Simulator
from tables.simulator.tally import COUNTS, UNIT


def play_trips(
    simulator: Simulator, ramp: Ramp, bankroll: float, *, rounds: int, trips: int
) -> np.ndarray:
    """Each trip's result in cents. One that touches zero ends there."""
    bets = np.array([ramp.step_at(true_count) // UNIT for true_count in COUNTS])
    results: list[float] = []
    for batch in count():
        if len(results) >= trips:
            break
        counts, nets = simulator.play(batch, BATCH_ROUNDS // rounds * rounds)
        paths = (bets[counts] * nets).reshape(-1, rounds).cumsum(axis=1)
        results += np.where(paths.min(axis=1) <= -bankroll, -bankroll, paths[:, -1]).tolist()
    return np.array(results[:trips])
