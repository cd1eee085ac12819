"""Play a whole round again from its cards and moves."""

from collections.abc import Iterable

from .deck import Deck
from .errors import IllegalMove
from .game import BlackJackGame
from .moves import Move
from .round import Round
from .table import Table


def replay(table: Table, deck: Deck, bet: int, moves: Iterable[Move], *, bankroll: int) -> Round:
    """The settled round. Amounts are cents, and `deck` is left ready for the next round."""
    game = BlackJackGame(table, deck, bankroll=bankroll)
    round = play_through(game, bet, moves)
    if not round.settled:
        raise IllegalMove(
            f"Too few moves: {round.hand.label} against the {round.upcard.name} "
            f"still needs one of {', '.join(game.legal_moves)}."
        )
    return round


def play_through(game: BlackJackGame, bet: int, moves: Iterable[Move]) -> Round:
    """Deal and make these moves. The round may be left open."""
    round = game.deal(bet)
    for number, move in enumerate(moves, start=1):
        if round.settled:
            raise IllegalMove(f"Too many moves: the round was over before move {number} ({move}).")
        if reason := game.objection(move):
            raise IllegalMove(f"Move {number} ({move}) is illegal. {reason}")
        game.play(move)
    return round
