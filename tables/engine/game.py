"""The game itself: bets, moves and the dealer's turn."""

from dataclasses import dataclass

from .cards import Card
from .deck import Deck
from .errors import IllegalMove
from .hand import Hand
from .money import format_money
from .moves import Move, Outcome
from .payouts import needs_dealer, outcome_of, payout_of
from .round import Event, Phase, Round, Step
from .shuffle import Seeds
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


class BlackJackGame:
    """One player against the dealer. Pass `bankroll`, `round` and `score` to resume a game."""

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
    def needs_shuffle(self) -> bool:
        return not self.in_round and self.deck.position >= self.rules.cut_card

    @property
    def legal_moves(self) -> list[Move]:
        return [move for move in Move if not self.objection(move)] if self.in_round else []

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
        counts = [0] * 10
        hole = self.round.dealer.cards[:1] if self.round and self.in_round else []
        for card in self.deck.shoe + hole:
            counts[card.value - 1] += 1
        return tuple(counts)

    def objection(self, move: Move) -> str | None:
        """Why this move is illegal now, or None. Buttons, checks and play all ask here."""
        if self.round is None or self.round.settled:
            return "There is no hand in play. Place a bet first."
        round = self.round
        if round.phase is Phase.INSURANCE:
            return None if move in (Move.INSURE, Move.DECLINE) else "Decide on insurance first."
        if reason := self.rules.objection(move, round.hand.values, len(round.hands)):
            return reason
        if move in (Move.DOUBLE, Move.SPLIT) and self.bankroll < round.bet:
            return f"You need another {format_money(round.bet)} to {move}."
        return None

    def require_between_rounds(self) -> None:
        if self.in_round:
            raise IllegalMove("Finish this hand first.")

    def shuffle(self, seeds: Seeds) -> None:
        self.require_between_rounds()
        self.deck.shuffle(seeds)

    def deal(self, bet: int) -> Round:
        """Take a bet, in cents, and deal. The round may be over at once."""
        self.require_between_rounds()
        if self.needs_shuffle:
            raise IllegalMove("The cut card is out. Shuffle before the next deal.")
        self.table.stakes.check_bet(bet, self.bankroll)
        self.bankroll -= bet
        self.deck.sweep()
        self.round = round = Round(bet, [Hand(bet=bet)])
        self._deal_player(round)
        round.dealer.cards.append(self._draw(round, Event.HOLE))
        self._deal_player(round)
        round.dealer.cards.append(self._draw(round, Event.DEALER))
        if self.rules.insurance and round.upcard.value == 1 and self.bankroll >= bet // 2:
            round.phase = Phase.INSURANCE
        else:
            self._open_play(round)
        return round

    def play(self, move: Move) -> Round:
        move = Move.parse(move)
        if (reason := self.objection(move)) or self.round is None:
            raise IllegalMove(reason)
        round, hand = self.round, self.round.hand
        round.steps.append(Step(move, round.active))
        match move:
            case Move.INSURE:
                round.insurance = round.bet // 2
                self.bankroll -= round.insurance
                self._open_play(round)
            case Move.DECLINE:
                self._open_play(round)
            case Move.HIT:
                self._deal_player(round)
                self._offer_hand(round)
            case Move.STAND:
                self._next_hand(round)
            case Move.DOUBLE:
                self.bankroll -= round.bet
                hand.bet += round.bet
                self._deal_player(round)
                self._next_hand(round)
            case Move.SPLIT:
                self.bankroll -= round.bet
                hand.from_split = True
                second = Hand([hand.cards.pop()], round.bet, from_split=True)
                round.hands.insert(round.active + 1, second)
                self._offer_hand(round)
            case Move.SURRENDER:
                hand.outcome = Outcome.SURRENDER
                self._finish(round)
        return round

    def _draw(self, round: Round, event: Event, hand: int | None = None) -> Card:
        was_refilled = self.deck.refilled
        card = self.deck.draw()
        if self.deck.refilled != was_refilled:
            round.steps.append(Step(Event.REFILL))
        round.steps.append(Step(event, hand, card))
        return card

    def _deal_player(self, round: Round) -> None:
        round.hand.cards.append(self._draw(round, Event.CARD, round.active))

    def _open_play(self, round: Round) -> None:
        round.phase = Phase.PLAYING
        if self.rules.dealer_peeks and round.upcard.value in (1, 10):
            round.steps.append(Step(Event.PEEK))
            if round.dealer.is_blackjack:
                self._finish(round)
                return
        self._offer_hand(round)

    def _offer_hand(self, round: Round) -> None:
        """Wait for the player, unless the active hand leaves nothing to choose."""
        if len(round.hand.cards) == 1:
            self._deal_player(round)
        if self.objection(Move.HIT) and self.objection(Move.SPLIT):
            self._next_hand(round)

    def _next_hand(self, round: Round) -> None:
        if round.active + 1 < len(round.hands):
            round.active += 1
            self._offer_hand(round)
        else:
            self._finish(round)

    def _finish(self, round: Round) -> None:
        rules, dealer = self.rules, round.dealer
        round.steps.append(Step(Event.REVEAL))
        if rules.dealer_always_plays or any(needs_dealer(hand, rules) for hand in round.hands):
            while rules.dealer_draws(dealer):
                dealer.cards.append(self._draw(round, Event.DEALER))
        for hand in round.hands:
            hand.outcome = hand.outcome or outcome_of(hand, dealer, rules)
            hand.payout = payout_of(hand.outcome, hand.bet, rules)
            self.score.add(hand.outcome)
        if dealer.is_blackjack:
            round.insurance_payout = 3 * round.insurance
        self.bankroll += round.payout
        round.phase = Phase.SETTLED
