"""Line graphs and scatter plots. Every coordinate is a percentage, so they fit any width."""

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


class Axis(NamedTuple):
    """From one round number to another."""

    ticks: range

    @classmethod
    def around(cls, values: Sequence[float]) -> "Axis":
        step = _round_step(max(values) - min(values))
        low, high = math.floor(min(values) / step) * step, math.ceil(max(values) / step) * step
        if low == high:
            low, high = low - step, high + step
        return cls(range(low, high + 1, step))

    def from_left(self, value: float) -> float:
        return round(100 * (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0]), 2)

    def from_top(self, value: float) -> float:
        return round(100 - self.from_left(value), 2)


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
    up = Axis.around([baseline, *(point.y for point in points)])

    def x_of(number: float) -> float:
        return round(100 * (number - first_round) / (last_round - first_round), 2)

    stride = _round_step(last_round - first_round)
    numbers = range(math.ceil(first_round / stride) * stride, last_round + 1, stride)
    return Graph(
        {name: [Point(x_of(x), up.from_top(y)) for x, y in line] for name, line in lines.items()},
        across=[Tick(x_of(number), f"{number:,}") for number in numbers],
        up=[Tick(up.from_top(value), label(value)) for value in up.ticks],
        baseline=up.from_top(baseline),
    )


def scatter_of(
    points: Sequence[Point], *, across_label: Callable[[int], str], up_label: Callable[[int], str]
) -> Graph:
    """Dots, under the name "dots". Both axes take in 0, and `baseline` is where x is 0."""
    across = Axis.around([0, *(point.x for point in points)])
    up = Axis.around([0, *(point.y for point in points)])
    # Dots that would all but hide each other are drawn once, so a long session stays small.
    dots = {Point(round(2 * across.from_left(x)) / 2, round(up.from_top(y))) for x, y in points}
    return Graph(
        {"dots": sorted(dots)},
        across=[Tick(across.from_left(value), across_label(value)) for value in across.ticks],
        up=[Tick(up.from_top(value), up_label(value)) for value in up.ticks],
        baseline=across.from_left(0),
    )


def _round_step(span: float) -> int:
    """1, 2, 5, 10, 20 and so on: the first that cuts the span into a few intervals."""
    least = max(span / _INTERVALS, 1)
    power: int = 10 ** math.floor(math.log10(least))
    return next(power * times for times in (1, 2, 5, 10) if power * times >= least)
