"""Playing a stored session again, from its shoes' seeds and its player's moves."""

from collections.abc import Callable, Iterator

from tables import engine
from tables.coach.grading import grade_of, skill_of
from tables.engine import BlackjackError, Deck, Seeds, commitment
from tables.engine.checking import Mismatch, check_round
from tables.models import CUSTOM, Round, Session, Shoe
from tables.play.services.settling import ROUND_RESULTS, SESSION_COUNTERS, tally

from .comparing import differences, fields_of, same

# A damaged JSON field may hold anything.
_DAMAGE = (ArithmeticError, AttributeError, LookupError, TypeError, ValueError)
_RESULTS = [name for name in ROUND_RESULTS if name != "settled_at"]


class SessionAudit:
    """Rebuilds the session in `due`, a round at a time, and compares as it goes."""

    def __init__(self, session: Session, on_round: Callable[[], object]) -> None:
        self.session, self.on_round = session, on_round
        self.due = Session(bankroll=session.starting_bankroll)
        self.open_round: Round | None = None
        # After a round that will not replay, the sums are unknown. Later rounds are still checked.
        self.derailed = False

    def run(self) -> Iterator[str]:
        session = self.session
        try:
            self.table = session.to_table()
        except _DAMAGE as error:
            yield f"{session}: its table, rules or stakes cannot be read. {error}"
            return
        if session.rules != session.book.rules:
            yield f"{session}: its rules are not those of the book that grades it."
        if session.practice or session.table == CUSTOM or session.player.is_guest:
            yield from differences(session, ranked=False)

        shoe = None
        for following in session.shoes.order_by("pk").iterator(100):
            if shoe:
                yield from differences(shoe, is_retired=True)
            shoe = following
            yield from self._check_shoe(shoe)
        if shoe is None:
            yield f"{session}: it has no shoe."
        else:
            yield from differences(shoe, is_retired=not session.is_open)

        if self.open_round and not session.is_open:
            yield f"{session}: it has ended, but {self.open_round} is still open."
        if not self.derailed:
            totals = fields_of(self.due, "bankroll", "rounds_dealt", *SESSION_COUNTERS)
            yield from differences(session, **totals)

    def _check_shoe(self, shoe: Shoe) -> Iterator[str]:
        decks = self.table.rules.decks
        yield from differences(shoe, decks=decks)
        if commitment(shoe.server_seed) != shoe.commitment:
            yield f"{shoe}: the server seed does not hash to the commitment."
        rounds = list(shoe.rounds.order_by("number"))  # no more than its cards can make
        if not (rounds or shoe.client_seed):
            yield from differences(shoe, is_fresh=True, position=0, swept=0)
            return
        try:
            deck = Deck(decks, Seeds(shoe.server_seed, shoe.client_seed))
        except BlackjackError:
            self.derailed = True
            yield f"{shoe}: it has been dealt from, but has no valid client seed."
            return

        for row in rounds:
            row.session, session_id = self.session, row.session_id
            if session_id != self.session.pk:
                yield f"{row}: it is in session {session_id}, but its shoe is in {self.session}."
            yield from self._check_round(row, deck)
            self.on_round()

        # Once derailed, whether the discards were shuffled back in is unknown too.
        known = deck.size if self.derailed else None
        if not isinstance(shoe.order, list) or shoe.order[:known] != deck.order[:known]:
            yield f"{shoe}: its order does not follow from its seeds."
        if not self.derailed:
            yield from differences(shoe, position=deck.position, swept=deck.swept)

    def _check_round(self, row: Round, deck: Deck) -> Iterator[str]:
        session, due = self.session, self.due
        if self.open_round:
            yield f"{self.open_round}: it is open, but {row} came after it."
            self.open_round = None
        yield from differences(row, **fields_of(session, "player_id", "table", "ranked"))
        due.rounds_dealt += 1
        if self.derailed:
            deck.position = row.shoe_position
        else:
            yield from differences(row, number=due.rounds_dealt, shoe_position=deck.position)

        try:
            round = check_round(self.table, deck, row.record, bankroll=due.bankroll)
            _check_decisions(row, round)
        except _DAMAGE as error:
            yield f"{row}: {_fault(row, error)}"
            self.derailed, due.bankroll = True, row.bankroll_after
            return

        due.bankroll += round.net
        results = Round(session=session, bet=round.bet, decisions=row.decisions)
        if round.settled:
            tally(due, results, round)
        else:
            self.open_round = row
        yield from differences(row, **fields_of(results, "is_settled", "bet", *_RESULTS))


def _check_decisions(row: Round, round: engine.Round) -> None:
    """The stored values and index are taken as given: the odds are not solved again."""
    decisions = row.to_decisions()
    if [decision.move for decision in decisions] != round.moves:
        raise Mismatch("Its graded decisions are not the moves that were made.")
    for number, decision in enumerate(decisions, start=1):
        choice = decision.values, decision.move, decision.book
        due = skill_of(*choice), grade_of(*choice, decision.follows_index)
        skill, grade = due if decision.grade else (0, None)
        if not same(decision.skill, skill) or decision.grade is not grade:
            raise Mismatch(f"The grade of decision {number} does not follow from its values.")


def _fault(row: Round, error: Exception) -> str:
    if not (row.is_settled and row.shoe.is_retired):
        # The details could name the hole card, or cards that are still to come.
        return f"it does not replay from {row.shoe}. Details are withheld until the shoe retires."
    if isinstance(error, BlackjackError):
        return f"it does not replay from {row.shoe}. {error}"
    return "its record or its decisions cannot be read."
