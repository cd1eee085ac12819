"""The ramp with the highest SCORE.

SCORE rises with win / √square, and that is highest where each bet is the round one nearest to
k × win / square at its count, for some k. So it is enough to let k grow and keep the best.
"""

import math
from collections.abc import Iterable
from itertools import groupby, pairwise
from typing import NamedTuple

from tables.engine import dollars

from .ramp import Ramp
from .tally import CountResult, Tally

RAMP_COUNTS = range(-3, 11)  # The first stands for all below it, and the last for all above.
# In dollars: up to each amount, a round bet is a multiple of this chip.
_CHIPS = {200: 5, 1000: 25, 10_000: 100, 100_000: 1000, 1_000_000: 10_000}


class _Step(NamedTuple):
    """Neighbouring counts with one bet, and what they add to a round for each unit of it."""

    count: int  # type: ignore[assignment]
    win: float
    square: float

    @property
    def slope(self) -> float:
        return self.win / self.square if self.square else 0.0


def best_ramp(
    tally: Tally,
    least: int,
    most: int,
    *,
    sit_out: bool = False,
    two_hands_from: int | None = None,
) -> Ramp:
    """Bets are in cents. If no ramp wins, it is the least bet at every count."""
    shape = Ramp(((0, least),), two_hands_from)
    # The bet on each hand may drop where the second one is added.
    parts = groupby(tally.within(RAMP_COUNTS).counts, lambda row: shape.spots_at(row.count))
    steps = [step for _, rows in parts for step in _rising(rows)]
    bets = [0] * sit_out + _round_bets(least, most)
    raises = sorted(
        ((low + high) / step.slope, step, low, high)
        for step in steps
        if step.slope > 0
        for low, high in pairwise(bets)
    )
    chosen = {step.count: bets[0] for step in steps}
    win = bets[0] * sum(step.win for step in steps)
    square = bets[0] ** 2 * sum(step.square for step in steps)
    best, best_merit = dict.fromkeys(chosen, least), 0.0
    for _, step, low, high in raises:
        chosen[step.count] = high
        win += (high - low) * step.win
        square += (high**2 - low**2) * step.square
        if (merit := win / math.sqrt(square)) > best_merit * (1 + 1e-9):
            best, best_merit = dict(chosen), merit
    return Ramp.of(best, two_hands_from)


def _rising(rows: Iterable[CountResult]) -> list[_Step]:
    """A count that looks worse than the one below, as a rare one may by chance, shares its bet."""
    steps: list[_Step] = []
    for row in rows:
        step = _Step(row.count, row.share * row.win, row.share * row.square)
        while steps and steps[-1].slope >= step.slope:
            below = steps.pop()
            step = _Step(below.count, below.win + step.win, below.square + step.square)
        steps.append(step)
    return steps


def _round_bets(least: int, most: int) -> list[int]:
    chips = _CHIPS | ({25: 1} if least < dollars(5) else {})
    amounts = {dollars(bet) for top, chip in chips.items() for bet in range(chip, top + 1, chip)}
    return sorted({least, most} | {bet for bet in amounts if least < bet < most})
