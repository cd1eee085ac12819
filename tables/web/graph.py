"""Line graphs. Every coordinate is a percentage, so they stretch to any width."""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

_INTERVALS = 4
_SHORT_LABEL = len("$10,000")


class Point(NamedTuple):
    x: float
    y: float


class Tick(NamedTuple):
    at: float
    label: str


class Graph(NamedTuple):
    lines: dict[str, list[Point]]
    across: list[Tick]
    up: list[Tick]
    baseline: float

    @property
    def has_long_labels(self) -> bool:
        return any(len(tick.label) > _SHORT_LABEL for tick in self.up)


def graph_of(
    lines: Mapping[str, Sequence[Point]],
    *,
    first_round: int,
    baseline: float,
    label: Callable[[int], str],
) -> Graph:
    """Plot values against round numbers. The upright axis always takes in `baseline`."""
    points = [point for line in lines.values() for point in line]
    last_round = round(max(point.x for point in points))
    values = [baseline, *(point.y for point in points)]
    step = _round_step(max(values) - min(values))
    low, high = math.floor(min(values) / step) * step, math.ceil(max(values) / step) * step
    if low == high:
        low, high = low - step, high + step

    def x_of(number: float) -> float:
        return round(100 * (number - first_round) / (last_round - first_round), 2)

    def y_of(value: float) -> float:
        return round(100 * (high - value) / (high - low), 2)

    stride = _round_step(last_round - first_round)
    numbers = range(math.ceil(first_round / stride) * stride, last_round + 1, stride)
    return Graph(
        {name: [Point(x_of(x), y_of(y)) for x, y in line] for name, line in lines.items()},
        across=[Tick(x_of(number), f"{number:,}") for number in numbers],
        up=[Tick(y_of(value), label(value)) for value in range(low, high + 1, step)],
        baseline=y_of(baseline),
    )


def _round_step(span: float) -> int:
    """1, 2, 5, 10, 20 and so on: the first that cuts the span into a few intervals."""
    least = max(span / _INTERVALS, 1)
    power: int = 10 ** math.floor(math.log10(least))
    return next(power * times for times in (1, 2, 5, 10) if power * times >= least)
