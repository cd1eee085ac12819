"""All that is kept of a simulation: three sums for each true count before the deal."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from tables.engine.errors import check_format

from .ramp import MOST_COUNT

TALLY_FORMAT = 1
COUNTS = range(-MOST_COUNT, MOST_COUNT + 1)
UNIT = 10  # Every result is a whole number of tenths of a bet, so the sums are exact in any order.


class CountResult(NamedTuple):
    """What a bet of one unit on each of the player's spots does at a true count."""

    count: int  # type: ignore[assignment]
    share: float  # of all rounds
    win: float  # on average
    square: float  # the mean square of the result


@dataclass(frozen=True)
class Tally:
    sums: tuple[tuple[int, int, int, int], ...] = ()  # count, rounds, results and their squares

    @classmethod
    def of(cls, rows: Iterable[Iterable[int]]) -> "Tally":
        """Rows with the same count are added together."""
        totals: dict[int, tuple[int, int, int]] = {}
        for count, rounds, net, square in rows:
            so_far = totals.get(count, (0, 0, 0))
            totals[count] = so_far[0] + rounds, so_far[1] + net, so_far[2] + square
        return cls(tuple((count, *sums) for count, sums in sorted(totals.items()) if sums[0]))

    def __add__(self, other: "Tally") -> "Tally":
        return Tally.of(self.sums + other.sums)

    @property
    def rounds(self) -> int:
        return sum(row[1] for row in self.sums)

    @property
    def counts(self) -> list[CountResult]:
        """Each true count that came up, the lowest first."""
        total = self.rounds
        return [
            CountResult(count, rounds / total, net / (rounds * UNIT), square / (rounds * UNIT**2))
            for count, rounds, net, square in self.sums
        ]

    def within(self, counts: range) -> "Tally":
        """With the counts beyond either end added to that end."""
        return Tally.of((min(max(row[0], counts[0]), counts[-1]), *row[1:]) for row in self.sums)

    def to_dict(self) -> dict[str, Any]:
        return {"format": TALLY_FORMAT, "sums": [list(row) for row in self.sums]}

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> "Tally":
        check_format(data["format"], TALLY_FORMAT, "simulation")
        return cls.of(data["sums"])
