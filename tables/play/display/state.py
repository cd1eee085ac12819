"""The one value that the table's templates draw."""

from collections.abc import Collection
from dataclasses import dataclass, field

from tables.coach.hints import Hint
from tables.engine import PlayerSeat, Score, Table, describe_rules
from tables.felt.narration import narrate
from tables.felt.pieces import Felt
from tables.models import Round, Shoe
from tables.play.clock import Clock

from .betting import Betting, PayTable, betting_for, full_shoe_pay_table
from .coaching import Coaching, RoundGrade, grade_round
from .controls import (
    Button,
    InsuranceOffer,
    buttons_for,
    insurance_for,
    moves_at,
)
from .shoe import Piles, Proof, piles_of, proof_of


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
    takes_side_bets: bool = False

    # The controls are those of the first of these that is given.
    betting: Betting | None = None
    insurance: InsuranceOffer | None = None
    moves: tuple[Button, ...] = ()
    clock: Clock | None = None

    problem: str = ""
    problem_is_seed: bool = False
    grade: RoundGrade | None = None
    review_url: str = ""
    off_ramp: str = ""  # how the bet departs from the player's ramp
    coach: Coaching | None = None
    offers_hint: bool = False
    hint: Hint | None = None

    @property
    def narration(self) -> str:
        return narrate(self.felt)

    @property
    def hinted_button(self) -> Button | None:
        buttons = self.insurance.buttons if self.insurance else self.moves
        return next((it for it in buttons if self.hint and it.action == self.hint.move), None)

    @property
    def is_spread(self) -> bool:
        """Whether the viewer's seat needs the felt's whole width."""
        felt, betting = self.felt, self.betting
        if betting and (betting.is_spread or (betting.has_outer_circles and not felt.hands)):
            return True
        return len(felt.mine.boxes) > 1 if felt.shared else felt.mine.has_boxes

    @property
    def side_bet_options(self) -> list[PayTable]:
        kinds = self.table.side_bets if self.takes_side_bets else ()
        return [full_shoe_pay_table(kind, self.table.rules.decks) for kind in kinds]

    @property
    def rules_in_words(self) -> list[str]:
        return describe_rules(self.table.rules)


def state_of(
    game: PlayerSeat,
    shoe: Shoe,
    felt: Felt,
    *,
    mode: str,
    revision: str = "",
    may_bet: bool = False,
    spots: int = 1,
    side_bets: Collection[str] | None = None,
    practice: bool = False,
    graded: Round | None = None,
) -> TableState:
    """Any table, as one viewer sees it. A watcher has no revision, and a `game` with no round.

    `spots` is the most hands that this kind of table deals to a player. `side_bets` are those
    that the viewer has turned on, or None where this kind has none.
    `graded` is the viewer's settled round, if they may see its grade.
    """
    grade = None
    if graded:
        grade = grade_round(
            graded.to_decisions(game.rules), graded.decision_bets, ranked=graded.ranked
        )
    return TableState(
        table=game.table,
        mode=mode,
        revision=revision,
        felt=felt,
        piles=piles_of(game),
        proof=proof_of(shoe, may_bet=may_bet),
        bankroll=game.bankroll if revision else None,
        score=game.score if revision else None,
        takes_side_bets=side_bets is not None,
        betting=betting_for(game, spots, side_bets or (), exact=practice) if may_bet else None,
        insurance=insurance_for(game),
        moves=buttons_for(game, moves_at(game.rules)) if game.legal_moves else (),
        grade=grade,
        review_url=graded.get_absolute_url() if graded and grade else "",
    )
