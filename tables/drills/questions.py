"""What a drill asks. Its answer is not worked out until the player has given theirs."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from fractions import Fraction
from typing import Any, NamedTuple

from tables.coach import CountGuide, Index
from tables.coach.advice import Advice, advise_on
from tables.coach.book import Book
from tables.coach.cells import cell_of
from tables.coach.counting import hi_lo, true_count
from tables.coach.grading import Decision
from tables.coach.position import Position
from tables.engine import PACK, Card, Move, Rules, format_cards, parse_cards


@dataclass(frozen=True)
class HandQuestion:
    """Which of these moves?"""

    position: Position
    moves: list[Move]
    cards: list[Card]  # the hand, then the upcard

    @property
    def is_insurance(self) -> bool:
        return Move.INSURE in self.moves

    @property
    def cell(self) -> str:
        """The key of its cell on the chart. Insurance has none."""
        return "" if self.is_insurance else cell_of(self.position.hand, self.position.upcard).key

    def advice(self, book: Book, guide: CountGuide | None = None) -> Advice:
        return advise_on(self.position, book, self.moves, guide)

    def to_record(self) -> dict[str, Any]:
        return {
            **self.position.to_dict(),
            "rules": self.position.rules.to_dict(),
            "moves": [move.value for move in self.moves],
            "cards": format_cards(self.cards),
        }

    @classmethod
    def from_record(cls, record: Mapping[str, Any]) -> "HandQuestion":
        position = Position.from_dict(Rules(**record["rules"]), record)
        return cls(position, list(map(Move, record["moves"])), parse_cards(record["cards"]))


@dataclass(frozen=True)
class IndexQuestion:
    """Which of an index's two moves, at this true count?"""

    hand: HandQuestion
    index: Index
    true_count: int

    @property
    def move(self) -> Move:
        return self.index.move_at(self.true_count)

    def to_record(self) -> dict[str, Any]:
        return self.hand.to_record() | {"index": self.index.to_dict(), "true": self.true_count}

    @classmethod
    def from_record(cls, record: Mapping[str, Any]) -> "IndexQuestion":
        hand, index = HandQuestion.from_record(record), Index.from_dict(record["index"])
        return cls(hand, index, record["true"])


def value_lost(decision: Decision) -> float:
    """In bets, against the best move. Unlike its cost, this is not always 0 for book play."""
    return decision.values[decision.best] - decision.values[decision.move]


class BothCounts(NamedTuple):
    running: int
    true: int


@dataclass(frozen=True)
class CountQuestion:
    """What is the count once these cards have gone by?"""

    decks: int
    earlier: list[Card]  # dealt from this shoe in earlier questions
    cards: list[Card]

    @property
    def start(self) -> int:
        return sum(hi_lo(card.value) for card in self.earlier)

    @property
    def unseen(self) -> int:
        return self.decks * len(PACK) - len(self.earlier) - len(self.cards)

    @property
    def decks_unseen(self) -> float:
        return self.unseen / len(PACK)

    def count(self) -> BothCounts:
        running = self.start + sum(hi_lo(card.value) for card in self.cards)
        return BothCounts(running, true_count(running, self.unseen))

    def to_record(self) -> dict[str, Any]:
        return {
            "decks": self.decks,
            "earlier": format_cards(self.earlier),
            "cards": format_cards(self.cards),
        }

    @classmethod
    def from_record(cls, record: Mapping[str, Any]) -> "CountQuestion":
        return cls(record["decks"], parse_cards(record["earlier"]), parse_cards(record["cards"]))


def tray_tolerance(decks: int) -> Fraction:
    """In decks. With few in the shoe, half a deck would move the true count too far."""
    return Fraction(1, 2 if decks > 2 else 4)


@dataclass(frozen=True)
class TrayQuestion:
    """With this many cards in the discard tray, how many decks are left, and at what true count?"""

    decks: int
    dealt: int
    running: int

    @property
    def unseen(self) -> int:
        return self.decks * len(PACK) - self.dealt

    @property
    def decks_left(self) -> Fraction:
        return Fraction(self.unseen, len(PACK))

    def to_record(self) -> dict[str, Any]:
        return asdict(self)


Question = HandQuestion | IndexQuestion | CountQuestion | TrayQuestion
