"""One press by a player who has shoes of their own.

Each function plays the press in memory, where the engine may refuse it, and then writes it in
one transaction. That updates the seat. After `Stale` nothing was written: load the seat again.
"""

from collections.abc import Callable, Sequence
from typing import Any

from tables.coach import Advice, advise
from tables.engine import Bet, IllegalMove, Move, Seeds
from tables.models import Round, Shoe, load_book
from tables.strategy.count_guides import guide_for

from . import shoes
from .recording import new_round_row, next_revision, note_decision, saving_round
from .seats import SessionSeat, end_session

# Runs after a deal or a move, in the transaction that stores it.
AfterMove = Callable[[SessionSeat], None]


def advice_for(seat: SessionSeat) -> Advice:
    return advise(seat.game, load_book(seat.session.book_id), guide_for(seat.game.rules))


def shuffle_or_end(seat: SessionSeat) -> None:
    """What follows a round at a solo table."""
    if seat.game.is_broke:
        end_session(seat.session)
    elif seat.game.needs_shuffle:
        change_shoe(seat, Shoe.Reason.due(seat.game.rules, seat.game.deck.position))


def deal(
    seat: SessionSeat,
    bet: int | Sequence[Bet],
    client_seed: str = "",
    *,
    after_move: AfterMove = shuffle_or_end,
) -> None:
    """`bet` is cents, or a bet for each spot. `client_seed` counts for a shoe's first round."""
    game = seat.game
    if seat.shoe.is_fresh:
        game.shuffle(Seeds(seat.shoe.server_seed, client_seed))
    round = game.deal(bet) if isinstance(bet, int) else game.deal(*bet)
    seat.round_row = new_round_row(seat.session, seat.shoe, round.bet)
    _save_round(seat, seat.round_row, after_move)


def make_move(seat: SessionSeat, move: Move, *, after_move: AfterMove = shuffle_or_end) -> None:
    if seat.round_row is None:
        raise IllegalMove(seat.game.objection(move))
    note_decision(seat.round_row, seat.game, move)
    seat.game.play(move)
    _save_round(seat, seat.round_row, after_move)


def make_ungraded_move(seat: SessionSeat, move: Move) -> None:
    """One that the site makes for the player. What follows the round is left to the caller."""
    assert seat.round_row is not None
    note_decision(seat.round_row, seat.game, move, graded=False)
    seat.game.play(move)
    _save_round(seat, seat.round_row, lambda seat: None)


def take_hint(seat: SessionSeat) -> None:
    """The decision now open will not be graded."""
    session = seat.session
    if not seat.game.in_round:
        raise IllegalMove(seat.game.objection(Move.STAND))
    session.hinted_revision = session.revision + 1
    with next_revision(session, "hinted_revision"):
        pass


def shuffle(seat: SessionSeat) -> None:
    seat.game.require_between_rounds()
    with next_revision(seat.session):
        change_shoe(seat, Shoe.Reason.ASKED)


def cash_out(seat: SessionSeat) -> None:
    seat.game.require_between_rounds()
    with next_revision(seat.session):
        end_session(seat.session)


def _save_round(seat: SessionSeat, row: Round, after_move: AfterMove) -> None:
    """The shoe's position is written once a round. Until then the round's own cards give it."""
    shoe, deck = seat.shoe, seat.game.deck
    with saving_round(row, seat.game):
        if deck.order != shoe.cards:  # its first deal, or a refill
            shoes.save_deck(shoe, deck)
        shoe.position, shoe.swept = deck.position, deck.swept
        after_move(seat)
        if row.is_settled and not shoe.is_retired:
            shoe.save(update_fields=["position", "swept"])


def change_shoe(seat: SessionSeat, reason: Shoe.Reason, **cards: Any) -> None:
    """The caller holds the session's lock."""
    seat.shoe = shoes.change_shoe(seat.session, seat.shoe, reason, **cards)
    seat.game.deck = seat.shoe.to_deck()
