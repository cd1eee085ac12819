"""One click at the table.

Each function plays the click in memory, where the engine may refuse it, and then writes it in
one transaction. That updates the seat. After `Stale` nothing was written: load the seat again.
"""

from collections.abc import Callable

from django.utils import timezone

from tables.boards.services import post_winnings
from tables.coach import Advice, advise
from tables.engine import IllegalMove, Move, Seeds
from tables.models import Round, Shoe, load_book
from tables.strategy.count_guides import guide_for

from .recording import new_round_row, next_revision, note_decision, saving_round
from .seats import Seat
from .shoes import open_shoe, retire_shoe, save_deck

# Runs in the transaction that stores the round.
Sequel = Callable[[Seat], None]


def advice_for(seat: Seat) -> Advice:
    return advise(seat.game, load_book(seat.session.book_id), guide_for(seat.game.rules))


def carry_on(seat: Seat) -> None:
    """What follows a deal or a move at a solo table."""
    if seat.game.is_broke:
        end_session(seat)
    elif seat.game.needs_shuffle:
        change_shoe(seat, Shoe.Reason.due(seat.game.rules, seat.game.deck.position))


def deal(seat: Seat, bet: int, client_seed: str = "", *, then: Sequel = carry_on) -> None:
    """`client_seed` counts only for a shoe's first round."""
    game = seat.game
    if seat.shoe.is_fresh:
        game.shuffle(Seeds(seat.shoe.server_seed, client_seed))
    game.deal(bet)
    seat.round_row = new_round_row(seat.session, seat.shoe, bet)
    _save_round(seat, seat.round_row, then)


def make_move(seat: Seat, move: Move, *, then: Sequel = carry_on) -> None:
    if seat.round_row is None:
        raise IllegalMove(seat.game.objection(move))
    note_decision(seat.round_row, seat.game, move)
    seat.game.play(move)
    _save_round(seat, seat.round_row, then)


def shuffle(seat: Seat) -> None:
    seat.game.require_between_rounds()
    with next_revision(seat.session):
        change_shoe(seat, Shoe.Reason.ASKED)


def cash_out(seat: Seat) -> None:
    seat.game.require_between_rounds()
    with next_revision(seat.session):
        end_session(seat)


def _save_round(seat: Seat, row: Round, then: Sequel) -> None:
    with saving_round(row, seat.game):
        save_deck(seat.shoe, seat.game.deck)
        then(seat)


def change_shoe(seat: Seat, reason: Shoe.Reason, seed: str = "") -> None:
    """The caller holds the session's lock, here and in `end_session`."""
    retire_shoe(seat.shoe)
    seat.shoe = open_shoe(seat.session, reason, seed)
    seat.game.deck = seat.shoe.to_deck()


def end_session(seat: Seat) -> None:
    session = seat.session
    retire_shoe(seat.shoe)
    session.ended_at = timezone.now()
    session.save(update_fields=["ended_at"])
    if session.ranked and session.rounds_played:
        post_winnings(session, session.ended_at)
