"""One player's wallet and round, and what they may do with them."""

from collections import Counter
from dataclasses import dataclass

from .cards import Card
from .deck import Deck
from .errors import IllegalMove
from .money import format_money
from .moves import Move, Outcome
from .round import Phase, Round
from .table import Table


@dataclass
class Score:
    """Counted per hand, so a split can add several."""

    wins: int = 0
    losses: int = 0
    ties: int = 0

    def add(self, outcome: Outcome) -> None:
        self.wins += outcome.won
        self.losses += outcome.lost
        self.ties += outcome is Outcome.PUSH


class PlayerSeat:
    """The game as one player knows it, alone or beside others."""

    def __init__(
        self,
        table: Table,
        deck: Deck,
        *,
        bankroll: int | None = None,
        round: Round | None = None,
        score: Score | None = None,
    ) -> None:
        self.table = table
        self.rules = table.rules
        self.deck = deck
        self.bankroll = table.stakes.bankroll if bankroll is None else bankroll
        self.round = round
        self.score = score or Score()

    @property
    def in_round(self) -> bool:
        return self.round is not None and not self.round.settled

    @property
    def is_broke(self) -> bool:
        return not self.in_round and self.bankroll < self.table.stakes.min_bet

    @property
    def legal_moves(self) -> list[Move]:
        return [move for move in Move if not self.objection(move)] if self.in_round else []

    @property
    def move_when_away(self) -> Move:
        """What is played for somebody who has left, or whose time has run out."""
        return Move.DECLINE if Move.DECLINE in self.legal_moves else Move.STAND

    @property
    def outcomes(self) -> list[Outcome]:
        return [hand.outcome for hand in self.round.hands if hand.outcome] if self.round else []

    @property
    def net(self) -> int:
        """What the latest round has won or lost so far, in cents."""
        return self.round.net if self.round else 0

    @property
    def unseen(self) -> tuple[int, ...]:
        """How many aces, twos and so on up to tens the player has not seen."""
        counts = self.deck.values_in_shoe()
        for card in self.round.face_down if self.round else ():
            counts[card.value - 1] += 1
        return tuple(counts)

    @property
    def unseen_cards(self) -> Counter[Card]:
        """The same by rank and suit, which side bets depend on."""
        return Counter(self.deck.shoe + (self.round.face_down if self.round else []))

    @property
    def offers_even_money(self) -> bool:
        """Whether insuring now would win exactly the bet, whatever the dealer has."""
        round, rules = self.round, self.rules
        if round is None or round.phase is not Phase.INSURANCE or not round.hand.is_blackjack:
            return False
        return rules.has_even_money

    def objection(self, move: Move) -> str | None:
        """Why this move is illegal now, or None. Buttons, checks and play all ask here."""
        if self.round is None or self.round.settled:
            return "There is no hand in play. Place a bet first."
        round = self.round
        if round.phase is Phase.WAITING:
            return "It is not your turn."
        if round.phase is Phase.INSURANCE:
            return None if move in (Move.INSURE, Move.DECLINE) else "Decide on insurance first."
        hand, upcard = round.hand, round.upcard.value
        hands = len(round.hands_on(hand.spot)) if hand.from_split else 1
        if reason := self.rules.objection(move, hand.values, hands, upcard):
            return reason
        if move in (Move.DOUBLE, Move.SPLIT) and self.bankroll < round.spot.bet:
            return f"You need another {format_money(round.spot.bet)} to {move}."
        return None

    def require_between_rounds(self) -> None:
        if self.in_round:
            raise IllegalMove("Finish this hand first.")
