"""Playing a stored session again, from its shoes' seeds and its player's moves."""

from collections.abc import Callable, Iterator
from functools import partial

from tables import engine
from tables.coach.grading import grade_of, skill_of
from tables.engine import Deck
from tables.engine.checking import Mismatch, check_match_bets, check_round
from tables.models import CUSTOM, Round, Session, Shoe
from tables.play.services.settling import ROUND_RESULTS, SESSION_COUNTERS, tally

from .comparing import differences, fields_of, same
from .shoes import DAMAGE, ShoeAudit, fault

_RESULTS = [name for name in ROUND_RESULTS if name != "settled_at"]


class SessionAudit(ShoeAudit):
    """Rebuilds the session in `due`, a round at a time, and compares as it goes."""

    def __init__(self, session: Session, on_round: Callable[[], object]) -> None:
        self.session, self.on_round = session, on_round
        self.due = Session(bankroll=session.starting_bankroll)

    def run(self) -> Iterator[str]:
        session = self.session
        try:
            self.table = session.to_table()
        except DAMAGE as error:
            yield f"{session}: its table, rules or stakes cannot be read. {error}"
            return
        if session.rules != session.book.rules:
            yield f"{session}: its rules are not those of the book that grades it."
        if session.practice or session.table == CUSTOM or session.player.is_guest:
            yield from differences(session, ranked=False)

        yield from self._check_play()
        if self.open_round and not session.is_open:
            yield f"{session}: it has ended, but {self.open_round} is still open."
        if not self.derailed:
            totals = fields_of(self.due, "bankroll", "rounds_dealt", *SESSION_COUNTERS)
            yield from differences(session, **totals)

    def _check_play(self) -> Iterator[str]:
        return self.check_shoes(self.session, is_open=self.session.is_open)

    def check_rounds(self, shoe: Shoe, deck: Deck) -> Iterator[str]:
        for row in list(shoe.rounds.order_by("number")):  # no more than its cards can make
            row.session, session_id = self.session, row.session_id
            if session_id != self.session.pk:
                yield f"{row}: it is in session {session_id}, but its shoe is in {self.session}."
            yield from self.check_position(row, deck)
            yield from self._check_round(row, partial(check_round, self.table, deck, row.record))

    def _check_round(self, row: Round, replay: Callable[..., engine.Round]) -> Iterator[str]:
        self.on_round()
        session, due = self.session, self.due
        if self.open_round:
            yield f"{self.open_round}: it is open, but {row} came after it."
            self.open_round = None
        yield from differences(row, **fields_of(session, "player_id", "table", "ranked"))
        due.rounds_dealt += 1
        if not self.derailed:
            yield from differences(row, number=due.rounds_dealt)

        try:
            round = replay(bankroll=due.bankroll)
            _check_decisions(row, round)
            if session.kind == Session.Kind.MATCH:
                check_match_bets(round)
        except DAMAGE as error:
            yield f"{row}: {fault(row, error)}"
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
