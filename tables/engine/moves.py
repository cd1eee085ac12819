"""What a player can do, and how a hand can end."""

from enum import StrEnum

from .errors import Malformed, quoted


class Move(StrEnum):
    HIT = "hit"
    STAND = "stand"
    DOUBLE = "double"
    SPLIT = "split"
    SURRENDER = "surrender"
    INSURE = "insure"
    DECLINE = "decline"

    @classmethod
    def parse(cls, text: str) -> "Move":
        try:
            return cls(text.strip().lower())
        except ValueError:
            raise Malformed(f"{quoted(text)} is not a move. Use {', '.join(cls)}.") from None

    @property
    def label(self) -> str:
        return "No insurance" if self is Move.DECLINE else self.capitalize()


class Outcome(StrEnum):
    BLACKJACK = "blackjack"
    WIN = "win"
    PUSH = "push"
    LOSE = "lose"
    BUST = "bust"
    SURRENDER = "surrender"

    @property
    def won(self) -> bool:
        return self in (Outcome.BLACKJACK, Outcome.WIN)

    @property
    def lost(self) -> bool:
        return not self.won and self is not Outcome.PUSH
