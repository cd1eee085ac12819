"""A decision once made: its skill, its grade and what the coach says about it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from tables.engine import Move, Rules, format_money

from .book import Values, load_values
from .indices import Index
from .position import Position

TIE = 1e-9  # values this close are equal
MISTAKE_COST = 0.02
BLUNDER_COST = 0.10

_DOING = {
    Move.HIT: "Hitting",
    Move.STAND: "Standing on",
    Move.DOUBLE: "Doubling on",
    Move.SPLIT: "Splitting",
    Move.SURRENDER: "Surrendering",
    Move.INSURE: "Insuring",
    Move.DECLINE: "Declining to insure",
}


class Grade(StrEnum):
    """From best to worst."""

    BEST = "best"
    GOOD = "good"
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"

    @property
    def is_error(self) -> bool:
        return self not in (Grade.BEST, Grade.GOOD)

    @property
    def label(self) -> str:
        return self.capitalize()


@dataclass(frozen=True)
class Decision:
    position: Position
    move: Move
    book: Move
    best: Move
    values: Values
    skill: float  # in initial bets, against the book move
    grade: Grade | None  # None when the values are approximate, or the move was not their own
    index: Index | None = None  # one that bears on the choice, if any was known
    away: bool = False  # the table made the move for them
    hinted: bool = False

    @property
    def cost(self) -> float:
        """What an error lost, in initial bets. Any other decision costs nothing."""
        return -self.skill if self.is_error else 0.0

    @property
    def is_error(self) -> bool:
        return self.grade is not None and self.grade.is_error

    @property
    def is_deviation(self) -> bool:
        """Whether the move beat the book."""
        return self.skill > 0

    @property
    def follows_index(self) -> bool:
        return follows(self.index, self.move, self.position)

    @property
    def book_note(self) -> str:
        return f"The book says {self.book.label.lower()}."

    @property
    def index_rule(self) -> str:
        """`index_note` without the true count."""
        return self.index.rule if self.index else ""

    @property
    def index_note(self) -> str:
        """Such as "Stand at +2 or more. The true count was +3.", if an index bears on the move."""
        return self.index.explain(self.position.true_count) if self.index else ""

    def comment(self, bet_cents: int) -> str:
        """One line on an error or a sound deviation, and nothing on book play."""
        if not self.skill:
            return ""
        cents = abs(self.skill) * bet_cents
        amount = format_money(round(cents)) if cents >= 1 else "less than a cent"
        doing = f"{_DOING[self.move]} {self.position.label}"
        if self.skill < 0 and not self.is_error:
            return (
                f"{doing} follows its index, so it is no error. These exact cards favoured "
                f"the book’s {self.book.label.lower()}, by {amount} on average."
            )
        if self.is_error:
            return f"{doing} cost {amount} on average. {self.book_note}"
        return f"Well spotted. {doing} gained {amount} on average. {self.book_note}"

    def to_record(self) -> dict[str, Any]:
        return {
            **self.position.to_dict(),
            "move": self.move.value,
            "book": self.book.value,
            "best": self.best.value,
            "values": {move.value: value for move, value in self.values.items()},
            "skill": self.skill,
            "grade": self.grade and self.grade.value,
            **({"index": self.index.to_dict()} if self.index else {}),
            **({"away": True} if self.away else {}),
            **({"hinted": True} if self.hinted else {}),
        }

    @classmethod
    def from_record(cls, rules: Rules, record: Mapping[str, Any]) -> "Decision":
        """The decision as it was graded then. Nothing is solved again."""
        return cls(
            position=Position.from_dict(rules, record),
            move=Move(record["move"]),
            book=Move(record["book"]),
            best=Move(record["best"]),
            values=load_values(record["values"]),
            skill=record["skill"],
            grade=record["grade"] and Grade(record["grade"]),
            index=Index.from_dict(record["index"]) if "index" in record else None,
            away="away" in record,
            hinted="hinted" in record,
        )


def skill_of(values: Values, move: Move, book: Move) -> float:
    skill = values[move] - values[book]
    return skill if abs(skill) > TIE else 0.0


def follows(index: Index | None, move: Move, position: Position) -> bool:
    return index is not None and index.move_at(position.true_count) is move


def grade_of(values: Values, move: Move, book: Move, follows_index: bool = False) -> Grade:
    cost = -skill_of(values, move, book)
    if values[move] >= max(values.values()) - TIE:
        return Grade.BEST
    if cost <= 0 or follows_index:
        return Grade.GOOD
    if cost < MISTAKE_COST - TIE:
        return Grade.INACCURACY
    return Grade.MISTAKE if cost < BLUNDER_COST - TIE else Grade.BLUNDER


def worst_grade(decisions: Iterable[Decision]) -> Grade | None:
    """A round's grade. None if no decision in it was graded."""
    grades = [decision.grade for decision in decisions if decision.grade]
    return max(grades, key=list(Grade).index, default=None)
