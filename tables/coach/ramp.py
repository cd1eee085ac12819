"""A bet ramp: how much a counter bets at each true count."""

from dataclasses import dataclass

from tables.engine import Stakes, dollars

from .counting import signed_count

TRUE_COUNTS = range(6)  # The first stands for all below it, and the last for all above.


@dataclass(frozen=True)
class Ramp:
    bets: tuple[int, ...]  # in cents, one for each of TRUE_COUNTS

    def bet_at(self, true_count: int, stakes: Stakes, bankroll: int) -> int:
        """As near to the ramp as the table's limits and the player's chips allow."""
        wanted = self.bets[min(max(true_count, TRUE_COUNTS[0]), TRUE_COUNTS[-1])]
        return min(max(wanted, stakes.min_bet), stakes.max_bet, dollars(bankroll // 100))


USUAL_RAMP = Ramp(tuple(map(dollars, (5, 10, 20, 30, 40, 50))))


def step_label(true_count: int) -> str:
    ends = {TRUE_COUNTS[0]: " or less", TRUE_COUNTS[-1]: " or more"}
    return signed_count(true_count) + ends.get(true_count, "")
