"""A bet ramp: how much a counter bets at each true count."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from tables.engine import Stakes, Table, dollars, format_money
from tables.engine.errors import check_format

RAMP_FORMAT = 2  # Format 1 is a bare list: the bets at true counts of 0 to +5.
MOST_COUNT = 52  # No true count lies further from 0.


@dataclass(frozen=True)
class Ramp:
    """Each step holds from its count up to the next. The lowest also serves all below it."""

    steps: tuple[tuple[int, int], ...]  # a true count and the cents on each hand; 0 sits out
    two_hands_from: int | None = None

    @classmethod
    def of(cls, bets: Mapping[int, int], two_hands_from: int | None = None) -> "Ramp":
        """From cents by true count. Ramps that bet alike come out equal."""
        runs = groupby(sorted(bets.items()), key=lambda step: step[1])
        (_, lowest), *rest = (next(run) for _, run in runs)
        return cls(((min(rest[0][0] - 1, 0) if rest else 0, lowest), *rest), two_hands_from)

    def step_at(self, true_count: int) -> int:
        reached = (bet for count, bet in reversed(self.steps) if count <= true_count)
        return next(reached, self.steps[0][1])

    def spots_at(self, true_count: int) -> int:
        return 1 if self.two_hands_from is None or true_count < self.two_hands_from else 2

    @property
    def sits_out(self) -> bool:
        return any(not bet for _, bet in self.steps)

    def within(self, stakes: Stakes) -> "Ramp":
        """With each bet moved to the nearest that the table takes."""
        least, most = stakes.min_bet, stakes.max_bet
        bets = {count: bet and min(max(bet, least), most) for count, bet in self.steps}
        return Ramp.of(bets, self.two_hands_from)

    def bets_at(self, true_count: int, table: Table, bankroll: int) -> tuple[int, ...]:
        """One for each hand, as near to the ramp as the table and the player's chips allow."""
        if not (bet := self.within(table.stakes).step_at(true_count)):
            return ()
        if table.max_spots > 1 and bankroll >= 2 * bet:
            return (bet,) * self.spots_at(true_count)
        return (min(bet, dollars(bankroll // 100)),)

    def to_dict(self) -> dict[str, Any]:
        steps = [list(step) for step in self.steps]
        return {"format": RAMP_FORMAT, "steps": steps, "two_hands_from": self.two_hands_from}

    @classmethod
    def from_stored(cls, data: Mapping[str, Any] | list[int]) -> "Ramp":
        if isinstance(data, list):
            return cls.of(dict(enumerate(data)))
        check_format(data["format"], RAMP_FORMAT, "ramp")
        return cls.of(dict(data["steps"]), data["two_hands_from"])


def describe_bets(bets: Sequence[int]) -> str:
    """Such as "$25", "2 × $50" or "to sit out"."""
    if len(bets) > 1 and len(set(bets)) == 1:
        return f"{len(bets)} × {format_money(bets[0])}"
    return " and ".join(map(format_money, bets)) or "to sit out"
