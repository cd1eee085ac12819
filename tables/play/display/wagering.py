"""What the coach says about the bet."""

from typing import NamedTuple

from tables.coach.counting import signed_count
from tables.engine import PlayerSeat
from tables.engine.rules import CONTINUOUS
from tables.models import Round, Session, Shoe, load_book
from tables.simulator import Ramp
from tables.simulator.ramp import describe_bets
from tables.strategy.count_guides import guide_for
from tables.strategy.counts import Count, ShoeCounter
from tables.strategy.links import planner_url


class NextBet(NamedTuple):
    edge: float | None  # an estimate. None until custom rules have been worked out.
    by_ramp: str  # such as "2 × $50". Empty if the player has no ramp for this game.
    planner_url: str


def next_bet_for(game: PlayerSeat, session: Session) -> NextBet | None:
    if game.rules.reshuffle_at == CONTINUOUS:  # Every round has a full shoe.
        return None
    count, guide = Count(game.unseen), guide_for(game.rules)
    ramp = session.player.ramp_for(game.rules)
    return NextBet(
        load_book(session.book_id).edge + guide.shift(count.unseen) if guide else None,
        describe_bets(ramp.bets_at(count.true, game.table, game.bankroll)) if ramp else "",
        planner_url(game.table),
    )


def off_ramp(game: PlayerSeat, ramp: Ramp | None, row: Round | None, live_shoe: Shoe) -> str:
    """Said of the latest bet while its round is played, or if the deal alone settled it."""
    if ramp is None or row is None or game.round is None or (row.is_settled and row.decisions):
        return ""
    if game.rules.reshuffle_at == CONTINUOUS:
        return ""
    shoe = live_shoe if row.shoe_id == live_shoe.pk else row.shoe
    count = ShoeCounter(shoe).at(row.shoe_position).true
    bets = tuple(spot.bet for spot in game.round.spots)
    due = ramp.bets_at(count, game.table, game.bankroll - game.net)
    # Alone at a table, no cards come out unless you bet. So the least bet is as good as none.
    if bets == (due or (game.table.stakes.min_bet,)):
        return ""
    return (
        f"Off your ramp: you bet {describe_bets(bets)} at a true count of "
        f"{signed_count(count)}, where it says {describe_bets(due)}."
    )
