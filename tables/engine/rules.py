"""The rules of a table, as one frozen value."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields, replace
from fractions import Fraction
from typing import Any

from .errors import Malformed, quoted
from .hand import Hand, best_total
from .moves import Move

BLACKJACK_PAYS = {"3:2": Fraction(3, 2), "6:5": Fraction(6, 5)}
DOUBLE_RULES = ("any", "9-11", "none")
MAX_DECKS = 8
MAX_HANDS = 4


@dataclass(frozen=True)
class Rules:
    """The defaults are the Vegas table's.

    Stored rules lack any rule added since, so a new rule's default must be the old behaviour.
    """

    decks: int = 6
    dealer_hits_soft_17: bool = False
    dealer_peeks: bool = True
    equal_totals_push: bool = False
    dealer_always_plays: bool = False
    blackjack_pays: str = "3:2"
    double: str = "any"
    double_after_split: bool = True
    max_hands: int = 4
    resplit_aces: bool = False
    surrender: bool = True
    insurance: bool = True
    reshuffle_at: str = "3/4"

    def __post_init__(self) -> None:
        kinds: dict[object, str] = {bool: "true or false", int: "a whole number", str: "text"}
        for rule in fields(self):
            if type(value := getattr(self, rule.name)) is not rule.type:
                raise Malformed(f"{rule.name} must be {kinds[rule.type]}, not {quoted(value)}.")
        if not 1 <= self.decks <= MAX_DECKS:
            raise Malformed(f"A table has 1 to {MAX_DECKS} decks.")
        if not 1 <= self.max_hands <= MAX_HANDS:
            raise Malformed(f"max_hands must be 1 to {MAX_HANDS}.")
        if self.blackjack_pays not in BLACKJACK_PAYS:
            raise Malformed("blackjack_pays must be 3:2 or 6:5.")
        if self.double not in DOUBLE_RULES:
            raise Malformed("double must be any, 9-11 or none.")
        for option in ("surrender", "insurance"):
            if getattr(self, option) and not self.dealer_peeks:
                raise Malformed(f"{option.capitalize()} needs a dealer who peeks for blackjack.")
        if not (
            re.fullmatch(r"[0-9]{1,3}/[1-9][0-9]{0,2}|0\.[0-9]{1,6}", self.reshuffle_at)
            and Fraction(1, 2) <= Fraction(self.reshuffle_at) <= Fraction(4, 5)
        ):
            raise Malformed("reshuffle_at must be a share from 1/2 to 4/5.")

    def with_changes(self, changes: Mapping[str, Any]) -> "Rules":
        for name in changes:
            if name not in vars(self):
                raise Malformed(f"There is no rule called {quoted(name)}.")
        return replace(self, **changes)

    def to_dict(self) -> dict[str, Any]:
        return dict(vars(self))

    @property
    def blackjack_ratio(self) -> Fraction:
        return BLACKJACK_PAYS[self.blackjack_pays]

    @property
    def cut_card(self) -> int:
        """The number of dealt cards that brings a shuffle."""
        share = Fraction(self.reshuffle_at)
        return -(-52 * self.decks * share.numerator // share.denominator)

    def dealer_draws(self, dealer: Hand) -> bool:
        total, soft = best_total(dealer.values)
        return total < 17 or (total == 17 and soft and self.dealer_hits_soft_17)

    def moves_for(self, values: Sequence[int], hands: int = 1) -> list[Move]:
        """The moves open to one of `hands` hands with these card values, chips aside."""
        return [move for move in Move if not self.objection(move, values, hands)]

    def objection(self, move: Move, values: Sequence[int], hands: int = 1) -> str | None:
        """Why this hand may not make this move, or None if it may."""
        total, soft = best_total(values)
        if total >= 21:
            return "A hand of 21 or more is finished."
        if hands > 1 and values[0] == 1 and move in (Move.HIT, Move.DOUBLE):
            return "Split aces take one card each."
        match move:
            case Move.INSURE | Move.DECLINE:
                return "Insurance is not on offer now."
            case Move.DOUBLE if self.double == "none":
                return "This table has no doubling."
            case Move.DOUBLE if len(values) > 2:
                return "You can double on two cards only."
            case Move.DOUBLE if hands > 1 and not self.double_after_split:
                return "This table has no doubling after a split."
            case Move.DOUBLE if self.double == "9-11" and (soft or not 9 <= total <= 11):
                return "This table allows doubling on hard 9 to 11 only."
            case Move.SPLIT if self.max_hands == 1:
                return "This table has no splitting."
            case Move.SPLIT if len(values) > 2 or values[0] != values[1]:
                return "You can split only two cards of equal value."
            case Move.SPLIT if hands >= self.max_hands:
                return f"This table allows {self.max_hands} hands at most."
            case Move.SPLIT if hands > 1 and values[0] == 1 and not self.resplit_aces:
                return "Aces can be split only once at this table."
            case Move.SURRENDER if not self.surrender:
                return "This table has no surrender."
            case Move.SURRENDER if len(values) > 2 or hands > 1:
                return "You can surrender only your first two cards, and not after a split."
        return None
