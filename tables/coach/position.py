"""Everything a player knows at a decision, and nothing more."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from tables.engine import IllegalMove, Malformed, Move, PlayerSeat, Rules
from tables.engine.errors import quoted
from tables.engine.hand import best_total

from .counting import running_count, true_count
from .notation import one_card, plural
from .shoe import ACE, VALUES, Counts, check_unseen, full_shoe, shoe_without, without


@dataclass(frozen=True)
class Position:
    """A hand against an upcard. After a split, `hand` starts with the card that was split."""

    rules: Rules
    hand: tuple[int, ...]
    upcard: int
    unseen: Counts  # the hole card included
    hands: int = 1

    def __post_init__(self) -> None:
        _check_cards((*self.hand, self.upcard))
        check_unseen(self.unseen)
        if len(self.hand) < 2:
            raise Malformed("A hand has at least two cards.")
        if type(self.hands) is not int or self.hands < 1:
            raise Malformed(f"hands must be a whole number from 1 up, not {quoted(self.hands)}.")
        if self.hands > self.rules.max_hands:
            most = self.rules.max_hands
            limit = "has no splitting" if most == 1 else f"allows {most} hands at most"
            raise Malformed(f"This table {limit}.")
        split_ace = self.hands > 1 and self.hand[0] == ACE
        if split_ace and len(self.hand) > 2 and not self.rules.hit_split_aces:
            raise Malformed("Split aces take one card each.")
        if self.rules.is_charlie(len(self.hand) - 1):
            raise Malformed(f"At this table a hand stops at {self.rules.charlie} cards.")

    @classmethod
    def of(cls, game: PlayerSeat) -> "Position":
        """The position of the hand whose turn it is."""
        round = game.round
        if round is None or round.settled:
            raise IllegalMove("There is no hand in play. Place a bet first.")
        hands = len(round.hands_on(round.hand.spot))
        return cls(game.rules, round.hand.values, round.upcard.value, game.unseen, hands)

    @classmethod
    def off_full_shoe(
        cls,
        rules: Rules,
        hand: Sequence[int],
        upcard: int,
        seen: Sequence[int] = (),
        hands: int = 1,
    ) -> "Position":
        """The position when only the hand, the upcard and `seen` have left the shoe."""
        shown = (*hand, upcard, *seen)
        _check_cards(shown)
        return cls(rules, tuple(hand), upcard, shoe_without(rules.decks, shown), hands)

    @classmethod
    def from_dict(cls, rules: Rules, data: Mapping[str, Any]) -> "Position":
        return cls(rules, tuple(data["hand"]), data["upcard"], tuple(data["unseen"]), data["hands"])

    def to_dict(self) -> dict[str, Any]:
        return {
            "hand": list(self.hand),
            "upcard": self.upcard,
            "unseen": list(self.unseen),
            "hands": self.hands,
        }

    def require_open(self) -> None:
        if self.total >= 21:
            state = "is bust" if self.total > 21 else "is finished"
            raise Malformed(f"A hand of {self.total} {state}, so there is no move to make.")
        if self.rules.is_charlie(cards := len(self.hand)):
            raise Malformed(f"A hand of {cards} cards is a Charlie, so there is no move to make.")

    @property
    def total(self) -> int:
        return best_total(self.hand)[0]

    @property
    def true_count(self) -> int:
        return true_count(running_count(self.unseen), sum(self.unseen))

    @property
    def seen(self) -> tuple[int, ...]:
        """The cards that have left the shoe, other than the hand and the upcard, lowest first."""
        rest = without(full_shoe(self.rules.decks), (*self.hand, self.upcard))
        counts = zip(VALUES, rest, self.unseen, strict=True)
        return tuple(value for value, most, unseen in counts for _ in range(most - unseen))

    @property
    def moves(self) -> list[Move]:
        """The ways the rules let this hand be played, chips and insurance aside."""
        return self.rules.moves_for(self.hand, self.hands, self.upcard)

    @property
    def offers_insurance(self) -> bool:
        just_dealt = len(self.hand) == 2 and self.hands == 1
        return self.rules.insurance and self.upcard == ACE and just_dealt

    @property
    def hand_label(self) -> str:
        total, soft = best_total(self.hand)
        if len(self.hand) == 2 and self.hand[0] == self.hand[1]:
            return f"a pair of {plural(self.hand[0])}"
        if len(self.hand) == 2 and total == 21 and self.hands == 1:
            return "blackjack"
        return f"soft {total}" if soft else str(total)

    @property
    def label(self) -> str:
        """The position in words, such as "soft 18 against an ace"."""
        return f"{self.hand_label} against {one_card(self.upcard)}"


def _check_cards(cards: Sequence[int]) -> None:
    for card in cards:
        if type(card) is not int or card not in VALUES:
            raise Malformed(f"{quoted(card)} is not a card value. Use 1 for an ace, up to 10.")
