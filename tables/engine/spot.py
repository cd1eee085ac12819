"""A spot is one circle on the felt. It has wagers, and the player has the bankroll."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from .side_bets import SideBet


@dataclass(frozen=True)
class Bet:
    """What a player puts on one spot before the deal, in cents."""

    amount: int
    side_bets: Mapping[SideBet, int] = field(default_factory=dict)
    circle: str = ""  # such as "left". It names the spot in a refusal, and changes no card.

    @classmethod
    def of(cls, bet: "int | Bet") -> "Bet":
        return bet if isinstance(bet, Bet) else cls(bet)

    @property
    def total(self) -> int:
        return self.amount + sum(self.side_bets.values())


@dataclass
class SideWager:
    """A side bet as it was made, and paid."""

    kind: SideBet
    bet: int
    prize: str = ""  # its name, such as "flush"
    payout: int = 0  # what came back, the bet included

    @property
    def net(self) -> int:
        return self.payout - self.bet


@dataclass
class Spot:
    """Its hands, one or more after a split, are in the round."""

    bet: int  # the initial one
    insurance: int = 0
    insurance_payout: int = 0
    side_bets: list[SideWager] = field(default_factory=list)
    circle: str = ""

    @classmethod
    def holding(cls, bet: Bet) -> "Spot":
        cents = {SideBet.parse(name): amount for name, amount in bet.side_bets.items()}
        sides = [SideWager(kind, cents[kind]) for kind in SideBet if kind in cents]
        return cls(bet.amount, side_bets=sides, circle=bet.circle)

    @property
    def placed(self) -> Bet:
        """To make the same bet again."""
        return Bet(self.bet, {side.kind: side.bet for side in self.side_bets}, self.circle)

    def to_record(self) -> dict[str, Any]:
        return {
            "circle": self.circle,
            "bet_cents": self.bet,
            "insurance_cents": self.insurance,
            "insurance_payout_cents": self.insurance_payout,
            "side_bets": [
                {
                    "name": side.kind.value,
                    "bet_cents": side.bet,
                    "prize": side.prize,
                    "payout_cents": side.payout,
                }
                for side in self.side_bets
            ],
        }

    @classmethod
    def from_record(cls, record: Mapping[str, Any]) -> "Spot":
        """Of one of a round's `spots`, or of a whole round in format 1."""
        return cls(
            record["bet_cents"],
            record["insurance_cents"],
            record["insurance_payout_cents"],
            [
                SideWager(SideBet(it["name"]), it["bet_cents"], it["prize"], it["payout_cents"])
                for it in record.get("side_bets", ())
            ],
            record.get("circle", ""),
        )
