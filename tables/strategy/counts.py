"""The count at each bet. It is read from the shoe's stored cards, so no move has to record it."""

from typing import NamedTuple

from tables.coach import CountGuide, running_count, true_count
from tables.coach.shoe import MAX_CARDS, VALUES, Counts
from tables.engine.cards import PACK
from tables.models import Shoe

_VALUE_OF = [PACK[number % len(PACK)].value for number in range(MAX_CARDS)]


class Count(NamedTuple):
    unseen: Counts
    shift: float | None = None  # None until custom rules have been worked out

    @property
    def cards(self) -> int:
        return sum(self.unseen)

    @property
    def running(self) -> int:
        return running_count(self.unseen)

    @property
    def true(self) -> int:
        return true_count(self.running, self.cards)


class ShoeCounter:
    """It holds the cards to come, so it never reaches a template."""

    def __init__(self, shoe: Shoe, guide: CountGuide | None = None) -> None:
        deck = shoe.to_deck()
        # A refill repeats cards at the end of the order, and no round starts there.
        self._values = bytes(map(_VALUE_OF.__getitem__, deck.order[: deck.size]))
        self._guide = guide

    def at(self, position: int) -> Count:
        """Between rounds, when every card dealt has been shown."""
        unseen = tuple(map(self._values[position:].count, VALUES))
        if not position:
            return Count(unseen, 0.0)
        return Count(unseen, self._guide.shift(unseen) if self._guide else None)
