"""The odds by plain memoised recursion: the solver's yardstick and its independent check.

It shares only the rules with the solver. It never resplits, which can only save it time.
"""

from collections.abc import Iterator
from functools import cache

from tables.coach import Position
from tables.engine import Move, OutOfCards
from tables.engine.hand import best_total

Shoe = tuple[int, ...]
Cards = tuple[int, ...]
BLACKJACK, BUST = 5, 6  # the dealer's endings, after 17 to 21


class Recursion:
    """Raises OutOfCards if some way of playing needs a card that is not there."""

    def __init__(self, position: Position) -> None:
        self.position, self.rules = position, position.rules
        # The hole card that a peek has ruled out.
        self.barred = {1: 10, 10: 1}.get(position.upcard) if self.rules.dealer_peeks else None
        self.dealer_from = cache(self._dealer_from)
        self.play_on = cache(self._play_on)

    def values(self) -> dict[Move, float]:
        hand, shoe = self.position.hand, self.position.unseen
        return {move: self.value(move, hand, shoe) for move in self.position.moves}

    def value(self, move: Move, hand: Cards, shoe: Shoe) -> float:
        match move:
            case Move.STAND:
                return self.stand(hand, shoe)
            case Move.HIT:
                return sum(
                    chance * self.play_on(tuple(sorted((*hand, card))), rest)
                    for card, chance, rest in self.player_cards(shoe)
                )
            case Move.DOUBLE:
                return 2 * sum(
                    chance * self.stand((*hand, card), rest)
                    for card, chance, rest in self.player_cards(shoe)
                )
            case Move.SPLIT:
                return 2 * sum(
                    chance * self.split_hand((hand[0], card), rest)
                    for card, chance, rest in self.player_cards(shoe)
                )
        return -0.5

    def split_hand(self, hand: Cards, shoe: Shoe) -> float:
        moves = self.rules.moves_for(hand, self.rules.max_hands) or [Move.STAND]
        return max(self.value(move, hand, shoe) for move in moves)

    def _play_on(self, hand: Cards, shoe: Shoe) -> float:
        if best_total(hand)[0] >= 21 or len(hand) == self.rules.charlie:
            return self.stand(hand, shoe)
        return max(self.stand(hand, shoe), self.value(Move.HIT, hand, shoe))

    def stand(self, hand: Cards, shoe: Shoe) -> float:
        total = best_total(hand)[0]
        if total > 21:
            return -1.0
        results = [(total > dealer) - (total < dealer) for dealer in range(17, 22)]
        if len(hand) == self.rules.charlie:
            results = [1] * len(results)
        results += [0 if total == 21 and self.rules.equal_totals_push else -1, 1]
        return sum(
            result * chance for result, chance in zip(results, self.dealer(shoe), strict=True)
        )

    def player_cards(self, shoe: Shoe) -> Iterator[tuple[int, float, Shoe]]:
        """Each card that the player may draw: any unseen card but the one in the hole."""
        if sum(shoe) < 2:
            raise OutOfCards("Only the hole card is left.")
        in_hole = {card: chance for card, chance, _ in _draws(shoe, self.barred)}
        for card, _, rest in _draws(shoe):
            if chance := (shoe[card - 1] - in_hole.get(card, 0)) / (sum(shoe) - 1):
                yield card, chance, rest

    def dealer(self, shoe: Shoe) -> list[float]:
        """The chances of 17 to 21, blackjack and a bust."""
        return self.dealer_from(self.position.upcard, self.position.upcard == 1, shoe, True)

    def _dealer_from(self, pips: int, has_ace: bool, shoe: Shoe, is_hole: bool) -> list[float]:
        endings = [0.0] * 7
        for card, chance, rest in _draws(shoe, self.barred if is_hole else None):
            ace = has_ace or card == 1
            soft = ace and pips + card <= 11
            total = pips + card + 10 * soft
            if total > 21:
                endings[BUST] += chance
            elif total > 17 or (total == 17 and not (soft and self.rules.dealer_hits_soft_17)):
                endings[BLACKJACK if is_hole and total == 21 else total - 17] += chance
            else:
                for ending, share in enumerate(self.dealer_from(pips + card, ace, rest, False)):
                    endings[ending] += chance * share
        return endings


def _draws(shoe: Shoe, barred: int | None = None) -> Iterator[tuple[int, float, Shoe]]:
    """Each card that can come next, with its chance and the shoe that it leaves."""
    cards = sum(shoe) - (shoe[barred - 1] if barred else 0)
    if not cards:
        raise OutOfCards("The shoe is empty.")
    for index, count in enumerate(shoe):
        if count and index + 1 != barred:
            yield index + 1, count / cards, (*shoe[:index], count - 1, *shoe[index + 1 :])
