"""The tables that the kernel plays from, filled in by asking the engine and the coach.

A hand is one byte, its state. Two hands share a state if nothing ahead can tell them apart.
"""

from collections.abc import Callable, Hashable
from itertools import product
from typing import NamedTuple

import numpy as np

from tables.coach import Book, Cell, CountGuide, cell_of, hi_lo
from tables.coach.crossings import HIGHEST, LOWEST
from tables.coach.shoe import ACE, TEN, VALUES, full_shoe
from tables.engine import PACK, Hand, Move, Outcome, Rules
from tables.engine.hand import best_total
from tables.engine.payouts import needs_dealer, outcome_of, payout_of

from . import kernel
from .game import Game
from .tally import COUNTS, UNIT

_CODES = {
    Move.STAND: kernel.STAND,
    Move.HIT: kernel.HIT,
    Move.DOUBLE: kernel.DOUBLE,
    Move.SPLIT: kernel.SPLIT,
    Move.SURRENDER: kernel.SURRENDER,
}
_CARD_OF = {card.value: card for card in PACK}


class _Held(NamedTuple):
    """One of the hands that share a state."""

    values: tuple[int, ...]
    hands: int = 1

    def plus(self, card: int) -> "_Held":
        return _Held((*self.values, card), self.hands)

    def to_hand(self) -> Hand:
        return Hand([_CARD_OF[value] for value in self.values], from_split=self.hands > 1)


class _States:
    """Numbers hands as they are met. A loop over `held` also reaches those that it adds."""

    def __init__(self, key: Callable[[_Held], Hashable]) -> None:
        self.held: list[_Held] = []
        self._key = key
        self._numbers: dict[Hashable, int] = {}

    def number(self, hand: _Held) -> int:
        number = self._numbers.setdefault(self._key(hand), len(self.held))
        if number == len(self.held):
            self.held.append(hand)
        return number


def build_lookups(game: Game, book: Book, guide: CountGuide | None) -> np.void:
    """A player who knows no index needs no guide."""
    lookups: np.void = np.zeros(1, kernel.LOOKUPS)[0]
    known = CountGuide(game.rules.decks, (), guide.indices[: game.indices] if guide else ())
    _fill_shoe(lookups, game)
    hands, dealers = _fill_hands(lookups, game.rules), _fill_dealer(lookups, game.rules)
    _fill_payouts(lookups, game.rules, hands, dealers)
    _fill_moves(lookups, game.rules, hands, book, known)
    return lookups


def new_shoe(decks: int, seed: np.random.SeedSequence) -> np.void:
    shoe: np.void = np.zeros(1, kernel.SHOE)[0]
    cards = np.repeat(VALUES, full_shoe(decks))
    shoe["random"] = np.random.SFC64(seed).state["state"]["state"]
    shoe["cards"] = TEN  # for a round that runs past the end, and will be played again
    shoe["cards"][: len(cards)] = cards
    shoe["left"][: len(cards)] = range(len(cards), 0, -1)
    return shoe


def _fill_shoe(lookups: np.void, game: Game) -> None:
    rules, size = game.rules, len(PACK) * game.rules.decks
    lookups["size"], lookups["others"], lookups["max_hands"] = size, game.others, rules.max_hands
    lookups["has_hole_card"], lookups["peeks"] = not rules.no_hole_card, rules.dealer_peeks
    lookups["usual_reach"] = min(rules.cut_card + 5 * (game.most_seats + 1), size)
    lookups["tag"][VALUES] = [hi_lo(value) for value in VALUES]
    lookups["per_deck"][1 : size + 1] = (len(PACK) << 32) // np.arange(1, size + 1)
    lookups["spots"] = [game.spots_at(count) for count in COUNTS]
    for spots in (1, 2):
        dealing = (n for n in range(size) if not rules.needs_shuffle(n, game.others + spots))
        lookups["last_deal"][lookups["spots"] == spots] = max(dealing)


def _fill_hands(lookups: np.void, rules: Rules) -> list[_Held]:
    def key(hand: _Held) -> Hashable:
        values = hand.values
        if len(values) == 1:
            return hand
        if sum(values) > 21:
            return "bust"
        length = len(values) if rules.charlie else min(len(values), 3)
        moves = tuple(rules.moves_for(*hand))
        return cell_of(values, ACE), length, moves, hand.to_hand().is_blackjack

    states = _States(key)
    origins = {kernel.UNSPLIT: 1, kernel.MAY_RESPLIT: 2, kernel.LAST_SPLIT: rules.max_hands}
    for origin, hands in origins.items():
        lookups["first"][origin, VALUES] = [states.number(_Held((it,), hands)) for it in VALUES]
    for state, hand in enumerate(states.held):
        if len(hand.values) == 1 or not rules.objection(Move.HIT, *hand):
            lookups["next"][state, VALUES] = [states.number(hand.plus(it)) for it in VALUES]
    return states.held


def _fill_dealer(lookups: np.void, rules: Rules) -> list[Hand]:
    def key(hand: _Held) -> Hashable:
        return best_total(hand.values), len(hand.values) == 1, hand.to_hand().is_blackjack

    states = _States(key)
    states.number(_Held(()))
    for state, hand in enumerate(states.held):
        draws = lookups["dealer_draws"][state] = rules.dealer_draws(hand.to_hand())
        after = [states.number(hand.plus(it)) if draws else state for it in VALUES]
        lookups["dealer_next"][state, VALUES] = after
    lookups["dealer_blackjack"] = states.number(_Held((ACE, TEN)))
    return [hand.to_hand() for hand in states.held]


def _fill_payouts(lookups: np.void, rules: Rules, hands: list[_Held], dealers: list[Hand]) -> None:
    def net(outcome: Outcome) -> int:
        return payout_of(outcome, UNIT, rules) - UNIT

    least = kernel.WHOLE_HAND if rules.dealer_always_plays else kernel.NOTHING
    rows: dict[Hashable, list[int]] = {}
    for state, held in enumerate(hands):
        hand = held.to_hand()
        if (rank := (hand.label, rules.is_charlie(len(hand.cards)))) not in rows:
            rows[rank] = [net(outcome_of(hand, dealer, rules)) for dealer in dealers]
        lookups["net"][state, : len(dealers)] = rows[rank]
        needs = kernel.WHOLE_HAND if needs_dealer(hand, rules) else kernel.SECOND_CARD
        lookups["needs"][state] = least if hand.is_bust else max(needs, least)
    lookups["net"][kernel.SURRENDERED] = net(Outcome.SURRENDER)
    lookups["needs"][kernel.SURRENDERED] = least
    insurance = [UNIT if dealer.is_blackjack else -UNIT // 2 for dealer in dealers]
    lookups["insurance_net"][: len(dealers)] = insurance


def _fill_moves(
    lookups: np.void, rules: Rules, hands: list[_Held], book: Book, known: CountGuide
) -> None:
    def by_count(cell: Cell | None, usual: Move, legal: list[Move]) -> list[Move]:
        # No index lies outside these counts, so the moves at either end hold beyond it.
        counts = range(LOWEST - 1, HIGHEST + 1)
        found = {count: known.deviation(cell, usual, legal, count) for count in counts}
        moves = [index.move_at(count) if index else usual for count, index in found.items()]
        return [moves[min(max(count - counts[0], 0), len(moves) - 1)] for count in COUNTS]

    for (state, hand), upcard in product(enumerate(hands), VALUES):
        if len(hand.values) > 1 and (legal := rules.moves_for(*hand, upcard)):
            usual, cell = book.move(hand.values, upcard, legal), cell_of(hand.values, upcard)
            moves = lookups["move"][:, upcard, state]
            moves[:] = _CODES[usual]
            if known.indices_of(cell):
                moves[: kernel.BOOK] = [_CODES[move] for move in by_count(cell, usual, legal)]
    if rules.insurance:
        answers = by_count(None, Move.DECLINE, [Move.INSURE, Move.DECLINE])
        lookups["insures"] = [move is Move.INSURE for move in answers]
