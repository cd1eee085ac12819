"""The way in for one player."""

from .dealer import Dealer
from .moves import Move
from .round import Round
from .seat import PlayerSeat
from .shuffle import Seeds
from .spot import Bet


class BlackJackGame(PlayerSeat):
    """One player against the dealer. Pass `bankroll`, `round` and `score` to resume a game."""

    @property
    def needs_shuffle(self) -> bool:
        """Before a round with as many spots as the last."""
        spots = len(self.round.spots) if self.round else 1
        return not self.in_round and self.rules.needs_shuffle(self.deck.position, spots)

    def shuffle(self, seeds: Seeds) -> None:
        self.require_between_rounds()
        self.deck.shuffle(seeds)

    def deal(self, bet: int | Bet, *more: int | Bet) -> Round:
        """Take a bet in cents, or one for each spot, and deal. The round may be over at once."""
        return Dealer([self]).deal([[Bet.of(each) for each in (bet, *more)]])[0]

    def play(self, move: Move) -> Round:
        return Dealer([self]).play(0, move)
