"""The side bets, and what each pays for the cards of the deal."""

from enum import StrEnum
from typing import NamedTuple

from .cards import RANKS, Card
from .errors import Malformed, quoted
from .money import dollars

MIN_SIDE_BET, MAX_SIDE_BET = dollars(1), dollars(100)
MIN_DECKS = 2

# An ace is low or high, but no straight goes round the corner.
STRAIGHTS = [frozenset((RANKS + "A")[low : low + 3]) for low in range(len(RANKS) - 1)]


class Prize(NamedTuple):
    """A line of a pay table."""

    name: str
    pays: int  # to 1


PERFECT_PAIR = Prize("perfect pair", 25)
COLOURED_PAIR = Prize("coloured pair", 12)
MIXED_PAIR = Prize("mixed pair", 6)
THREE_OF_A_KIND = Prize("three of a kind", 9)
STRAIGHT = Prize("straight", 9)
FLUSH = Prize("flush", 9)


class SideBet(StrEnum):
    PAIRS = "pairs"
    TWENTY_ONE_PLUS_THREE = "21+3"

    @classmethod
    def parse(cls, text: str) -> "SideBet":
        try:
            return cls(text.strip().lower())
        except ValueError:
            raise Malformed(f"{quoted(text)} is not a side bet. Use {' or '.join(cls)}.") from None

    @property
    def label(self) -> str:
        return "Perfect Pairs" if self is SideBet.PAIRS else self.value

    @property
    def short_label(self) -> str:
        return "Pairs" if self is SideBet.PAIRS else self.value

    @property
    def pay_table(self) -> tuple[Prize, ...]:
        if self is SideBet.PAIRS:
            return PERFECT_PAIR, COLOURED_PAIR, MIXED_PAIR
        return THREE_OF_A_KIND, STRAIGHT, FLUSH

    def prize_for(self, first: Card, second: Card, upcard: Card) -> Prize | None:
        """What a spot's first two cards win, if anything."""
        if self is SideBet.PAIRS:
            if first.rank != second.rank:
                return None
            if first.suit == second.suit:
                return PERFECT_PAIR
            return COLOURED_PAIR if first.is_red == second.is_red else MIXED_PAIR
        ranks = {first.rank, second.rank, upcard.rank}
        if len(ranks) == 1:
            return THREE_OF_A_KIND
        if ranks in STRAIGHTS:
            return STRAIGHT
        return FLUSH if first.suit == second.suit == upcard.suit else None
