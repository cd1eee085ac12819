"""What a simulation depends on. The bets are no part of it, so one serves every ramp."""

from dataclasses import dataclass

from tables.coach.guide import TOP_INDICES
from tables.engine import Malformed, Rules
from tables.engine.errors import quoted

from .ramp import MOST_COUNT

MOST_INDICES = 1000  # more than any table has


@dataclass(frozen=True)
class Game:
    rules: Rules
    indices: int = TOP_INDICES  # how many the player knows, the most valuable first
    others: int = 0  # who play the book, in the seats before
    two_hands_from: int | None = None  # a true count

    def __post_init__(self) -> None:
        require_whole("indices", self.indices, 0, MOST_INDICES)
        require_whole("others", self.others, 0, None)
        if self.two_hands_from is not None:
            require_whole("two_hands_from", self.two_hands_from, -MOST_COUNT, MOST_COUNT)
        if self.most_seats > self.rules.max_seats:
            raise Malformed(
                f"Your hands and the other players need {self.most_seats:,} seats. "
                f"With these rules a table has {self.rules.max_seats}."
            )

    @property
    def most_seats(self) -> int:
        return self.others + (1 if self.two_hands_from is None else 2)

    def spots_at(self, true_count: int) -> int:
        return 1 if self.two_hands_from is None or true_count < self.two_hands_from else 2


def require_whole(name: str, value: object, least: int, most: int | None) -> None:
    if type(value) is not int or value < least or (most is not None and value > most):
        span = f"from {least:,} up" if most is None else f"from {least:,} to {most:,}"
        raise Malformed(f'"{name}" must be a whole number {span}, not {quoted(value)}.')
