"""An index play: the Hi-Lo true count at which one move takes over from another."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from tables.engine import Move

from .cells import Cell
from .counting import signed_count

INSURANCE = "insurance"  # its key, in place of a cell's


@dataclass(frozen=True)
class Index:
    cell: Cell | None  # None for insurance
    below: Move
    at_or_above: Move
    index: int
    deviation: Move  # the one of the two that the book does not play
    worth: float  # in minimum bets a round, to a counter who bets by the count
    is_fallback: bool = False  # it serves only hands that cannot double or surrender

    @property
    def key(self) -> str:
        return self.cell.key if self.cell else INSURANCE

    @property
    def label(self) -> str:
        """Such as "Hard 16 against a 10"."""
        return (self.cell.label if self.cell else "any hand against an ace").capitalize()

    @property
    def moves(self) -> set[Move]:
        return {self.below, self.at_or_above}

    @property
    def usual(self) -> Move:
        """The move that the deviation replaces."""
        return self.below if self.deviation is self.at_or_above else self.at_or_above

    @property
    def when(self) -> str:
        """The true counts that call for the deviation: "at +2 or more", or "below 0"."""
        count = signed_count(self.index)
        return f"at {count} or more" if self.deviation is self.at_or_above else f"below {count}"

    @property
    def rule(self) -> str:
        return f"{self.deviation.label} {self.when}."

    def move_at(self, true_count: int) -> Move:
        return self.at_or_above if true_count >= self.index else self.below

    def explain(self, true_count: int, verb: str = "was") -> str:
        return f"{self.rule} The true count {verb} {signed_count(true_count)}."

    def to_dict(self) -> dict[str, Any]:
        return {
            "cell": self.key,
            "below": self.below.value,
            "at_or_above": self.at_or_above.value,
            "index": self.index,
            "deviation": self.deviation.value,
            "worth": self.worth,
            **({"is_fallback": True} if self.is_fallback else {}),
        }

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> "Index":
        return cls(
            cell=None if data["cell"] == INSURANCE else Cell.parse(data["cell"]),
            below=Move(data["below"]),
            at_or_above=Move(data["at_or_above"]),
            index=data["index"],
            deviation=Move(data["deviation"]),
            worth=data["worth"],
            is_fallback=data.get("is_fallback", False),
        )
