"""Playing cards and their two-letter codes."""

from collections.abc import Iterable
from dataclasses import dataclass

from .errors import Malformed, quoted

RANKS = "A23456789TJQK"
SUITS = "SHDC"

_RANK_NAMES = {"A": "ace", "T": "10", "J": "jack", "Q": "queen", "K": "king"}
_SUIT_NAMES = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}
_VALUES = {rank: min(index + 1, 10) for index, rank in enumerate(RANKS)}


@dataclass(frozen=True, slots=True)
class Card:
    rank: str
    suit: str

    def __post_init__(self) -> None:
        if self.rank not in _VALUES or self.suit not in _SUIT_NAMES:
            raise Malformed(
                f"{quoted(self)} is not a card. Write a rank and a suit, such as AS or TD."
            )

    def __str__(self) -> str:
        return f"{self.rank}{self.suit}"

    @classmethod
    def parse(cls, code: str) -> "Card":
        """Read a code such as "AS", "td" or "10♦"."""
        if card := _BY_CODE.get(code):
            return card
        plain = code.upper().replace("10", "T").translate(str.maketrans("♠♥♦♣", SUITS, "\ufe0f"))
        return cls(plain[:-1], plain[-1:])

    @property
    def value(self) -> int:
        """1 to 10. A hand decides whether an ace counts 11."""
        return _VALUES[self.rank]

    @property
    def is_red(self) -> bool:
        return self.suit in "HD"

    @property
    def name(self) -> str:
        return f"{_RANK_NAMES.get(self.rank, self.rank)} of {_SUIT_NAMES[self.suit]}"


# The shuffle numbers cards in this order, so it can never change.
PACK = tuple(Card(rank, suit) for suit in SUITS for rank in RANKS)
_BY_CODE = {str(card): card for card in PACK}


def parse_cards(codes: str) -> list[Card]:
    return [Card.parse(code) for code in codes.replace(",", " ").split()]


def format_cards(cards: Iterable[Card]) -> str:
    return " ".join(map(str, cards))
