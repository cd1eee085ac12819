"""The fan chart of a trip, and the plot of the counts. Coordinates are percentages."""

from dataclasses import replace
from typing import NamedTuple

from tables.coach.counting import signed_count
from tables.engine import dollars, format_money
from tables.reports.graph import Axis, Graph, Point, Tick

from .outlook import Outlook

_POINTS = 24
_BANDS = {"outer": (0.05, 0.95), "inner": (0.25, 0.75)}


class Bar(NamedTuple):
    x: float
    y: float
    width: float
    height: float


class CountPlot(NamedTuple):
    graph: Graph  # of the edge
    bars: list[Bar]  # of each count's frequency


def fan_chart(outlook: Outlook) -> Graph:
    """The bands are closed outlines. "broke" is there only if it is within the plot."""
    trip, hours = outlook.trip, outlook.plan.hours
    # The fan opens fastest at the start, so the points are closer there.
    times = [(step / _POINTS) ** 2 for step in range(1, _POINTS + 1)]

    def line(share: float) -> list[Point]:
        so_far = (replace(trip, rounds=trip.rounds * time).percentile(share) for time in times)
        return [Point(0, 0), *(Point(t, y / 100) for t, y in zip(times, so_far, strict=True))]

    lines = {name: line(low) + line(high)[::-1] for name, (low, high) in _BANDS.items()}
    lines["middle"] = line(0.5)
    up = Axis.around([point.y for point in lines["outer"]])
    if (broke := -trip.bankroll / 100) >= up.ticks[0]:
        lines["broke"] = [Point(0, broke), Point(1, broke)]
    return Graph(
        {
            name: [Point(round(100 * x, 2), up.from_top(y)) for x, y in points]
            for name, points in lines.items()
        },
        across=[Tick(at, f"{round(hours * at / 100, 2):,g}") for at in (0, 25, 50, 75, 100)],
        up=[Tick(up.from_top(value), _gain(value)) for value in up.ticks],
        baseline=up.from_top(0),
    )


def count_plot(outlook: Outlook) -> CountPlot:
    rows = outlook.rows
    width, tallest = 100 / len(rows), max(row.share for row in rows)
    middles = [round((place + 0.5) * width, 2) for place in range(len(rows))]
    placed = list(zip(middles, rows, strict=True))
    edges = [Point(x, 100 * row.edge) for x, row in placed if row.edge is not None]
    up = Axis.around([0, *(edge for _, edge in edges)])
    graph = Graph(
        {"edge": [Point(x, up.from_top(edge)) for x, edge in edges]},
        across=[Tick(x, signed_count(row.true_count)) for x, row in placed[1::2]],
        up=[Tick(up.from_top(value), f"{signed_count(value)}%") for value in up.ticks],
        baseline=up.from_top(0),
    )
    heights = [(x, round(100 * row.share / tallest, 2)) for x, row in placed]
    bars = [
        Bar(round(x - 0.4 * width, 2), round(100 - height, 2), round(0.8 * width, 2), height)
        for x, height in heights
    ]
    return CountPlot(graph, bars)


def _gain(whole_dollars: int) -> str:
    return format_money(dollars(whole_dollars), signed=True).replace("-", "−")
