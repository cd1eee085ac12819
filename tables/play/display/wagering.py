"""What the coach says about the bet."""

from typing import NamedTuple

from tables.coach.counting import signed_count
from tables.coach.ramp import Ramp
from tables.engine import PlayerSeat, format_money
from tables.engine.rules import CONTINUOUS
from tables.models import Round, Session, Shoe, load_book
from tables.strategy.count_guides import guide_for
from tables.strategy.counts import Count, ShoeCounter


class NextBet(NamedTuple):
    edge: float | None  # an estimate. None until custom rules have been worked out.
    by_ramp: int | None  # in cents, if the player has saved a ramp


def next_bet_for(game: PlayerSeat, session: Session) -> NextBet | None:
    if game.rules.reshuffle_at == CONTINUOUS:  # Every round has a full shoe.
        return None
    count, guide, ramp = Count(game.unseen), guide_for(game.rules), session.player.to_ramp()
    return NextBet(
        load_book(session.book_id).edge + guide.shift(count.unseen) if guide else None,
        ramp.bet_at(count.true, game.table.stakes, game.bankroll) if ramp else None,
    )


def off_ramp(game: PlayerSeat, ramp: Ramp | None, row: Round | None, live_shoe: Shoe) -> str:
    """Said of the latest bet while its round is played, or if the deal alone settled it."""
    if ramp is None or row is None or (row.is_settled and row.decisions):
        return ""
    if game.rules.reshuffle_at == CONTINUOUS:
        return ""
    shoe = live_shoe if row.shoe_id == live_shoe.pk else row.shoe
    count = ShoeCounter(shoe).at(row.shoe_position).true
    due = ramp.bet_at(count, game.table.stakes, game.bankroll - game.net)
    if row.bet == due:
        return ""
    return (
        f"Off your ramp: you bet {format_money(row.bet)} at a true count of "
        f"{signed_count(count)}, where it says {format_money(due)}."
    )
