"""Play a whole round again from its cards and moves."""

from collections.abc import Iterable, Sequence

from .deck import Deck
from .errors import IllegalMove
from .game import BlackJackGame
from .moves import Move
from .round import Round
from .seat import PlayerSeat
from .shared import SharedGame, SharedRound
from .table import Table


def replay(table: Table, deck: Deck, bet: int, moves: Iterable[Move], *, bankroll: int) -> Round:
    """The settled round. Amounts are cents, and `deck` is left ready for the next round."""
    game = BlackJackGame(table, deck, bankroll=bankroll)
    round = play_through(game, bet, moves)
    if not round.settled:
        raise IllegalMove(_too_few(game))
    return round


def replay_seats(
    table: Table,
    deck: Deck,
    bets: Sequence[int],
    moves: Sequence[Iterable[Move]],
    *,
    bankrolls: Sequence[int],
) -> SharedRound:
    """The same for several seats, each with its own bet, moves and bankroll."""
    game = SharedGame(table, deck, bankrolls)
    round = game.deal(bets)
    coming = [enumerate(own, start=1) for own in moves]
    while game.to_act:
        index = game.to_act[0]
        number, move = next(coming[index], (0, None))
        seat = game.seats[index]
        if move is None:
            raise IllegalMove(f"Seat {index + 1}: {_too_few(seat)}")
        if reason := _objection(seat, number, move):
            raise IllegalMove(f"Seat {index + 1}: {reason}")
        game.play(index, move)
    for index, spare in enumerate(coming):
        for number, move in spare:
            raise IllegalMove(f"Seat {index + 1}: {_objection(game.seats[index], number, move)}")
    return round


def play_through(game: BlackJackGame, bet: int, moves: Iterable[Move]) -> Round:
    """Deal and make these moves. The round may be left open."""
    round = game.deal(bet)
    for number, move in enumerate(moves, start=1):
        if reason := _objection(game, number, move):
            raise IllegalMove(reason)
        game.play(move)
    return round


def _objection(seat: PlayerSeat, number: int, move: Move) -> str | None:
    if not seat.in_round:
        return f"Too many moves: the round was over before move {number} ({move})."
    reason = seat.objection(move)
    return reason and f"Move {number} ({move}) is illegal. {reason}"


def _too_few(seat: PlayerSeat) -> str:
    assert seat.round is not None
    return (
        f"Too few moves: {seat.round.hand.label} against the {seat.round.upcard.name} "
        f"still needs one of {', '.join(seat.legal_moves)}."
    )
