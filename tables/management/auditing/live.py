"""Live play, in two steps: a table's rounds against its shoes, and each person's against those."""

from collections.abc import Iterator
from functools import partial

from tables import engine
from tables.engine import Deck, shared_client_seed
from tables.engine.checking import Mismatch, check_fields, check_shared_round
from tables.models import LiveTable, Round, Shoe

from .comparing import differences
from .sessions import SessionAudit
from .shoes import DAMAGE, ShoeAudit, fault


class LiveTableAudit(ShoeAudit):
    """It reads no account, so it holds when any of the players has been deleted."""

    def __init__(self, live_table: LiveTable) -> None:
        self.live_table = live_table

    def run(self) -> Iterator[str]:
        live_table = self.live_table
        try:
            self.table = live_table.to_table()
        except DAMAGE as error:
            yield f"{live_table}: its table, rules or stakes cannot be read. {error}"
            return
        yield from self.check_shoes(live_table, is_open=not live_table.closed_at)
        for seat in live_table.seats.select_related("session"):
            if seat.session:
                yield from differences(seat, bankroll=seat.session.bankroll)

    def check_rounds(self, shoe: Shoe, deck: Deck) -> Iterator[str]:
        sent = shoe.sent_seeds if isinstance(shoe.sent_seeds, list) else [shoe.sent_seeds]
        yield from differences(shoe, client_seed=shared_client_seed(map(str, sent)))
        for row in list(shoe.live_rounds.order_by("shoe_position")):
            yield from self.check_position(row, deck)
            try:
                round = check_shared_round(self.table, deck, row.record, row.bankrolls)
            except DAMAGE as error:
                yield f"{row}: {fault(row, error)}"
                self.derailed = True
                continue
            if round.settled != bool(row.settled_at):
                yield f"{row}: settled_at disagrees with its record."
            if not round.settled and (shoe.is_retired or row.pk != self.live_table.round_id):
                yield f"{row}: it is open, but the table has moved on."


class LiveSessionAudit(SessionAudit):
    def _check_play(self) -> Iterator[str]:
        yield from differences(self.session, ranked=False)
        rows = self.session.rounds.select_related("shoe").defer("shoe__order")
        for row in rows.order_by("number").iterator(100):
            yield from self._check_round(row, partial(_own_part, row))


def _own_part(row: Round, *, bankroll: int) -> engine.Round:
    shared = row.shoe.live_rounds.filter(shoe_position=row.shoe_position).first()
    if shared is None or row.turn is None:
        raise Mismatch("It has no seat in a round of the table.")
    if shared.bankrolls[row.turn] != bankroll:
        raise Mismatch("The table had another bankroll for its seat.")
    own = shared.record["seats"][row.turn]
    if shared.settled_at or row.is_settled:  # Until then, only their own moves bring it up to date.
        check_fields(row.record, own)
    return engine.Round.from_record(own)
