"""Play a whole round again from its cards and moves."""

from collections.abc import Iterable, Iterator, Sequence

from .deck import Deck
from .errors import IllegalMove, Malformed
from .game import BlackJackGame
from .moves import Move
from .round import Round
from .seat import PlayerSeat
from .shared import SharedGame, SharedRound
from .spot import Bet
from .table import Table


def replay(
    table: Table, deck: Deck, bet: int | Bet, moves: Iterable[Move], *, bankroll: int
) -> Round:
    """The settled round. Amounts are cents, and `deck` is left ready for the next round."""
    game = BlackJackGame(table, deck, bankroll=bankroll)
    round = play_through(game, [bet], moves)
    if not round.settled:
        raise IllegalMove(_too_few(game))
    return round


def replay_spots(
    table: Table,
    deck: Deck,
    bets: Sequence[int | Bet],
    moves: Sequence[Iterable[Move]],
    *,
    bankroll: int,
) -> Round:
    """The same for several spots from one bankroll, each with its own bet and moves."""
    if not bets or len(bets) != len(moves):
        raise Malformed("A round needs a spot or more, each with a bet and its moves.")
    game = BlackJackGame(table, deck, bankroll=bankroll)
    round = game.deal(*bets)
    coming = [enumerate(own, start=1) for own in moves]
    while game.in_round:
        spot = round.hand.spot
        game.play(_next_move(game, coming[spot], f"Spot {spot + 1}"))
    for spot, spare in enumerate(coming):
        _refuse_spare(game, spare, f"Spot {spot + 1}")
    return round


def replay_seats(
    table: Table,
    deck: Deck,
    bets: Sequence[int | Bet],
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
        game.play(index, _next_move(game.seats[index], coming[index], f"Seat {index + 1}"))
    for index, spare in enumerate(coming):
        _refuse_spare(game.seats[index], spare, f"Seat {index + 1}")
    return round


def play_through(game: BlackJackGame, bets: Sequence[int | Bet], moves: Iterable[Move]) -> Round:
    """Deal and make these moves. The round may be left open."""
    round = game.deal(*bets)
    for number, move in enumerate(moves, start=1):
        if reason := _objection(game, number, move):
            raise IllegalMove(reason)
        game.play(move)
    return round


def _next_move(seat: PlayerSeat, coming: Iterator[tuple[int, Move]], whose: str) -> Move:
    number, move = next(coming, (0, None))
    if move is None:
        raise IllegalMove(f"{whose}: {_too_few(seat)}")
    if reason := _objection(seat, number, move):
        raise IllegalMove(f"{whose}: {reason}")
    return move


def _refuse_spare(seat: PlayerSeat, spare: Iterator[tuple[int, Move]], whose: str) -> None:
    for number, move in spare:
        raise IllegalMove(f"{whose}: {_objection(seat, number, move)}")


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
