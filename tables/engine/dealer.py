"""The course of a round, for one seat or for five: the deal, the turns and the settling."""

from collections.abc import Sequence

from .cards import Card
from .errors import IllegalMove
from .hand import Hand
from .moves import Move, Outcome
from .payouts import needs_dealer, needs_second_card, outcome_of, payout_of
from .round import Event, Phase, Round, Step
from .seat import PlayerSeat


class Dealer:
    """Keeps no game of its own: each seat has its round, and all share the dealer's hand.

    A seat's round lists its own steps and the dealer's, as if it played alone. `order` notes
    whose each step was, with None for the dealer.
    """

    def __init__(self, seats: Sequence[PlayerSeat], order: list[int | None] | None = None) -> None:
        self.seats, self.rules, self.deck = seats, seats[0].rules, seats[0].deck
        self.rounds = [seat.round for seat in seats if seat.round]
        self.order = [] if order is None else order

    @property
    def hand(self) -> Hand:
        return self.rounds[0].dealer

    def deal(self, bets: Sequence[int]) -> list[Round]:
        self._take_bets(bets)
        self.deck.sweep()
        self._deal_each_seat()
        self._deal_dealer(Event.DEALER if self.rules.no_hole_card else Event.HOLE)
        self._deal_each_seat()
        if not self.rules.no_hole_card:
            self._deal_dealer(Event.DEALER)
        for seat, round in zip(self.seats, self.rounds, strict=True):
            if self.rules.insurance and round.upcard.value == 1 and seat.bankroll >= round.bet // 2:
                round.phase = Phase.INSURANCE
        self._open_play()
        return self.rounds

    def play(self, index: int, move: Move) -> Round:
        seat, move = self.seats[index], Move.parse(move)
        if reason := seat.objection(move):
            raise IllegalMove(reason)
        round = self.rounds[index]
        hand = round.hand
        self._note(index, move)
        match move:
            case Move.INSURE | Move.DECLINE:
                round.insurance = round.bet // 2 if move is Move.INSURE else 0
                seat.bankroll -= round.insurance
                round.phase = Phase.WAITING
                self._open_play()
            case Move.HIT:
                self._deal_seat(index)
                self._offer_hand(index)
            case Move.STAND:
                self._next_hand(index)
            case Move.DOUBLE:
                seat.bankroll -= round.bet
                hand.bet += round.bet
                self._deal_seat(index)
                self._next_hand(index)
            case Move.SPLIT:
                seat.bankroll -= round.bet
                hand.from_split = True
                second = Hand([hand.cards.pop()], round.bet, from_split=True)
                round.hands.insert(round.active + 1, second)
                self._offer_hand(index)
            case Move.SURRENDER:
                hand.outcome = Outcome.SURRENDER
                self._next_hand(index)
        return round

    def _take_bets(self, bets: Sequence[int]) -> None:
        self.seats[0].require_between_rounds()
        if self.rules.needs_shuffle(self.deck.position, len(self.seats)):
            raise IllegalMove("The cut card is out. Shuffle before the next deal.")
        for seat, bet in zip(self.seats, bets, strict=True):
            seat.table.stakes.check_bet(bet, seat.bankroll)
        dealer = Hand()
        self.rounds = [Round(bet, [Hand(bet=bet)], dealer, Phase.WAITING) for bet in bets]
        for seat, round in zip(self.seats, self.rounds, strict=True):
            seat.round = round
            seat.bankroll -= round.bet

    def _note(self, index: int | None, action: Event | Move, card: Card | None = None) -> None:
        self.order.append(index)
        if index is None:
            for round in self.rounds:
                round.steps.append(Step(action, None, card))
        else:
            round = self.rounds[index]
            round.steps.append(Step(action, round.active, card))

    def _draw(self, index: int | None, event: Event) -> Card:
        was_refilled = self.deck.refilled
        card = self.deck.draw()
        if self.deck.refilled != was_refilled:
            self._note(None, Event.REFILL)
        self._note(index, event, card)
        return card

    def _deal_seat(self, index: int) -> None:
        self.rounds[index].hand.cards.append(self._draw(index, Event.CARD))

    def _deal_each_seat(self) -> None:
        for index in range(len(self.seats)):
            self._deal_seat(index)

    def _deal_dealer(self, event: Event) -> None:
        self.hand.cards.append(self._draw(None, event))

    def _open_play(self) -> None:
        """Peek and give the first seat its turn, once nobody is deciding on insurance."""
        if any(round.phase is Phase.INSURANCE for round in self.rounds):
            return
        if self.rules.dealer_peeks and self.rounds[0].upcard.value in (1, 10):
            self._note(None, Event.PEEK)
            if self.hand.is_blackjack:
                self._finish()
                return
        self._offer_hand(0)

    def _offer_hand(self, index: int) -> None:
        """Wait for the player, unless the active hand leaves nothing to choose."""
        seat, round = self.seats[index], self.rounds[index]
        round.phase = Phase.PLAYING
        if len(round.hand.cards) == 1:
            self._deal_seat(index)
        if seat.objection(Move.HIT) and seat.objection(Move.SPLIT):
            self._next_hand(index)

    def _next_hand(self, index: int) -> None:
        round = self.rounds[index]
        round.phase = Phase.WAITING
        if round.active + 1 < len(round.hands):
            round.active += 1
            self._offer_hand(index)
        elif index + 1 < len(self.seats):
            self._offer_hand(index + 1)
        else:
            self._finish()

    def _finish(self) -> None:
        rules = self.rules
        if not rules.no_hole_card:
            self._note(None, Event.REVEAL)
        elif rules.dealer_always_plays or any(map(needs_second_card, self.rounds)):
            self._deal_dealer(Event.DEALER)
        hands = [hand for round in self.rounds for hand in round.hands]
        if rules.dealer_always_plays or any(needs_dealer(hand, rules) for hand in hands):
            while rules.dealer_draws(self.hand):
                self._deal_dealer(Event.DEALER)
        for seat, round in zip(self.seats, self.rounds, strict=True):
            self._pay(seat, round)

    def _pay(self, seat: PlayerSeat, round: Round) -> None:
        for hand in round.hands:
            hand.outcome = hand.outcome or outcome_of(hand, self.hand, self.rules)
            hand.payout = payout_of(hand.outcome, hand.bet, self.rules)
            seat.score.add(hand.outcome)
        if self.hand.is_blackjack:
            round.insurance_payout = 3 * round.insurance
        seat.bankroll += round.payout
        round.phase = Phase.SETTLED
