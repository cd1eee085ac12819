"""The one value that the table's templates draw."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from tables.engine import Score, Table, describe_rules
from tables.felt import Felt
from tables.felt.narration import narrate

from .coaching import Coaching, RoundGrade
from .controls import Betting, Button, InsuranceOffer
from .shoe import Piles, Proof


class Clock(NamedTuple):
    """The page only shows it: what happens at the deadline is for the server to say."""

    deadline: datetime
    seconds: int  # that it started from


@dataclass(frozen=True, kw_only=True)
class TableState:
    """Only what the viewer may see: no game, shoe or round, so no hole card and no server seed.

    A part that is left out is not drawn.
    """

    table: Table
    mode: str  # the tag beside the table's name
    revision: str = ""  # posted back with every press
    felt: Felt = field(default_factory=Felt)
    piles: Piles | None = None
    proof: Proof | None = None
    bankroll: int | None = None
    score: Score | None = None
    hides_counts: bool = False  # of the cards in the piles

    # The controls are those of the first of these that is given.
    betting: Betting | None = None
    insurance: InsuranceOffer | None = None
    moves: tuple[Button, ...] = ()
    clock: Clock | None = None

    problem: str = ""
    grade: RoundGrade | None = None
    review_url: str = ""
    off_ramp: str = ""  # how the bet departs from the player's ramp
    coach: Coaching | None = None

    @property
    def narration(self) -> str:
        return narrate(self.felt)

    @property
    def rules_in_words(self) -> list[str]:
        return describe_rules(self.table.rules)
