"""The cards of one game, and where each of them is."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from .cards import PACK, Card
from .errors import OutOfCards
from .shuffle import Seeds

_VALUES = [card.value for card in PACK]


@dataclass
class Deck:
    """One or more packs, laid out as one line of card numbers with two marks in it.

    Cards before `swept` are discards, those up to `position` are in play and the rest
    are in the shoe. A refill puts the discards back at the end of the line.
    """

    packs: int = 1
    seeds: Seeds | None = None
    order: list[int] = field(default_factory=list)
    position: int = 0
    swept: int = 0

    def __post_init__(self) -> None:
        if not self.order:
            self.order = self._fresh_order()

    @classmethod
    def stacked(cls, cards: Iterable[Card]) -> "Deck":
        """A deck of just these cards in this order, for replays and tests."""
        order = [PACK.index(card) for card in cards]
        if not order:
            raise OutOfCards("There are no cards to deal.")
        return cls(packs=len(order) // len(PACK) + 1, order=order)

    def shuffle(self, seeds: Seeds | None) -> None:
        """Gather every card. Without seeds they lie in pack order until the next shuffle."""
        self.seeds = seeds
        self.order = self._fresh_order()
        self.position = self.swept = 0

    def draw(self) -> Card:
        if self.position == len(self.order):
            self._refill()
        self.position += 1
        return PACK[self.order[self.position - 1] % len(PACK)]

    def sweep(self) -> None:
        """Move the cards in play to the discards."""
        self.swept = self.position

    @property
    def size(self) -> int:
        return self.packs * len(PACK)

    @property
    def refilled(self) -> bool:
        return len(self.order) > self.size

    @property
    def shoe(self) -> list[Card]:
        return self._cards(self.position, len(self.order))

    def values_in_shoe(self) -> list[int]:
        """How many aces, twos and so on up to tens are left. Every graded move asks."""
        values = bytes([_VALUES[number % len(PACK)] for number in self.order[self.position :]])
        return [values.count(value) for value in range(1, 11)]

    @property
    def in_play(self) -> list[Card]:
        return self._cards(self.swept, self.position)

    @property
    def discards(self) -> list[Card]:
        return [] if self.refilled else self._cards(0, self.swept)

    @property
    def dealt(self) -> list[Card]:
        """Every card drawn since the shuffle, in order."""
        return self._cards(0, self.position)

    def _fresh_order(self) -> list[int]:
        numbers = range(self.size)
        return self.seeds.shuffled(numbers) if self.seeds else list(numbers)

    def _cards(self, start: int, stop: int) -> list[Card]:
        return [PACK[number % len(PACK)] for number in self.order[start:stop]]

    def _refill(self) -> None:
        # No round can use a whole pack, and a full shuffle follows, so one refill is enough.
        if not (self.seeds and self.discards):
            raise OutOfCards("The cards ran out before the round was over.")
        self.order += self.seeds.shuffled(self.order[: self.swept], refill=1)
