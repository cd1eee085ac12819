"""A hand of cards and the chips on it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from .cards import Card
from .moves import Outcome


def best_total(values: Sequence[int]) -> tuple[int, bool]:
    """The total of these card values, and whether an ace in it counts 11."""
    total = sum(values)
    soft = 1 in values and total <= 11
    return (total + 10 if soft else total), soft


@dataclass
class Hand:
    cards: list[Card] = field(default_factory=list)
    bet: int = 0
    from_split: bool = False
    outcome: Outcome | None = None
    payout: int = 0  # what came back, the bet included
    spot: int = 0  # which of the round's spots it lies on

    @property
    def values(self) -> tuple[int, ...]:
        return tuple([card.value for card in self.cards])

    @property
    def total(self) -> int:
        return best_total(self.values)[0]

    @property
    def is_soft(self) -> bool:
        return best_total(self.values)[1]

    @property
    def is_bust(self) -> bool:
        return self.total > 21

    @property
    def is_blackjack(self) -> bool:
        return len(self.cards) == 2 and self.total == 21 and not self.from_split

    @property
    def label(self) -> str:
        """The total as a dealer calls it: "16", "soft 17" or "blackjack"."""
        total, soft = best_total(self.values)
        if total == 21 and self.is_blackjack:
            return "blackjack"
        return f"soft {total}" if soft else str(total)
