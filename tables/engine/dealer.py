"""The course of a round, for one seat or for five: the deal, the turns and the settling."""

from collections.abc import Sequence

from .cards import Card
from .errors import IllegalMove
from .hand import Hand
from .moves import Move, Outcome
from .payouts import needs_dealer, needs_second_card, outcome_of, payout_of
from .round import Event, Phase, Round, Step
from .seat import PlayerSeat
from .spot import Bet, Spot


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

    def deal(self, bets: Sequence[Sequence[Bet]]) -> list[Round]:
        """`bets` has a bet for each spot of each seat."""
        self._take_bets(bets)
        self.deck.sweep()
        self._deal_each_spot()
        self._deal_dealer(Event.DEALER if self.rules.no_hole_card else Event.HOLE)
        self._deal_each_spot()
        if not self.rules.no_hole_card:
            self._deal_dealer(Event.DEALER)
        for index in range(len(self.seats)):
            self._pay_side_bets(index)
            self._offer_insurance(index, first=0)
        self._open_play()
        return self.rounds

    def play(self, index: int, move: Move) -> Round:
        seat, move = self.seats[index], Move.parse(move)
        if reason := seat.objection(move):
            raise IllegalMove(reason)
        round = self.rounds[index]
        hand, spot = round.hand, round.spot
        self._note(index, move)
        match move:
            case Move.INSURE | Move.DECLINE:
                spot.insurance = spot.bet // 2 if move is Move.INSURE else 0
                seat.bankroll -= spot.insurance
                self._offer_insurance(index, first=round.active + 1)
                self._open_play()
            case Move.HIT:
                self._deal_seat(index)
                self._offer_hand(index)
            case Move.STAND:
                self._next_hand(index)
            case Move.DOUBLE:
                seat.bankroll -= spot.bet
                hand.bet += spot.bet
                self._deal_seat(index)
                self._next_hand(index)
            case Move.SPLIT:
                seat.bankroll -= spot.bet
                hand.from_split = True
                second = Hand([hand.cards.pop()], spot.bet, from_split=True, spot=hand.spot)
                round.hands.insert(round.active + 1, second)
                self._offer_hand(index)
            case Move.SURRENDER:
                hand.outcome = Outcome.SURRENDER
                self._next_hand(index)
        return round

    def _take_bets(self, bets: Sequence[Sequence[Bet]]) -> None:
        self.seats[0].require_between_rounds()
        if self.rules.needs_shuffle(self.deck.position, len(self.seats)):
            raise IllegalMove("The cut card is out. Shuffle before the next deal.")
        for seat, own in zip(self.seats, bets, strict=True):
            seat.table.check_bets(own, seat.bankroll)
        if self.rules.needs_shuffle(self.deck.position, spots := sum(map(len, bets))):
            raise IllegalMove(f"Too few cards are left for {spots} hands. Shuffle, or play fewer.")
        dealer, self.rounds = Hand(), []
        for seat, own in zip(self.seats, bets, strict=True):
            hands = [Hand(bet=bet.amount, spot=spot) for spot, bet in enumerate(own)]
            seat.round = Round([Spot.holding(bet) for bet in own], hands, dealer, Phase.WAITING)
            seat.bankroll -= seat.round.staked
            self.rounds.append(seat.round)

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

    def _deal_each_spot(self) -> None:
        for index, round in enumerate(self.rounds):
            for spot in range(len(round.spots)):
                round.active = spot
                self._deal_seat(index)

    def _deal_dealer(self, event: Event) -> None:
        self.hand.cards.append(self._draw(None, event))

    def _pay_side_bets(self, index: int) -> None:
        round = self.rounds[index]
        for spot, hand in zip(round.spots, round.hands, strict=True):
            for side in spot.side_bets:
                if prize := side.kind.prize_for(hand.cards[0], hand.cards[1], round.upcard):
                    side.prize, side.payout = prize.name, side.bet * (prize.pays + 1)
                    self.seats[index].bankroll += side.payout

    def _offer_insurance(self, index: int, first: int) -> None:
        """To the seat's next spot, from `first` on, that its chips can insure."""
        seat, round = self.seats[index], self.rounds[index]
        round.phase, round.active = Phase.WAITING, 0
        if self.rules.insurance and round.upcard.value == 1:
            for spot in range(first, len(round.spots)):
                if seat.bankroll >= round.spots[spot].bet // 2:
                    round.phase, round.active = Phase.INSURANCE, spot
                    return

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
            seat.bankroll += hand.payout
        if self.hand.is_blackjack:
            for spot in round.spots:
                spot.insurance_payout = 3 * spot.insurance
                seat.bankroll += spot.insurance_payout
        round.phase = Phase.SETTLED
