"""The rules of a table, as one frozen value."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields, replace
from fractions import Fraction
from typing import Any

from .errors import Malformed, quoted
from .hand import Hand, best_total
from .moves import Move
from .options import Group, Option, option

MAX_DECKS = 8
MAX_HANDS = 4
MAX_SEATS = 5
CONTINUOUS = "0"  # as reshuffle_at: a new shoe after every round
_USUAL_SHARES = ("1/2", "3/5", "2/3", "3/4", "4/5", "5/6", "7/8")
_NUMBER = r"[0-9]{1,9}|[0-9]{0,3}\.[0-9]{1,6}"
_DOUBLING_TOTALS = {"9-11": (9, 10, 11), "10-11": (10, 11)}  # hard ones
_SPLITTING = {"max_hands": range(2, MAX_HANDS + 1)}


@dataclass(frozen=True)
class Rules:
    """Each rule is declared here, once. The defaults are the Vegas table's.

    Stored rules lack any rule added since, so a new rule's default must be the old behaviour.
    """

    decks: int = option(
        6,
        "Decks",
        {decks: str(decks) for decks in range(1, MAX_DECKS + 1)},
        refusal=f"A table has 1 to {MAX_DECKS} decks.",
        group=Group.CARDS,
    )
    dealer_hits_soft_17: bool = option(
        False,
        "Dealer hits soft 17",
        hint="A 17 with an ace that counts 11.",
        wording={True: "Dealer hits soft 17", False: "Dealer stands on all 17s"},
        group=Group.DEALER,
    )
    dealer_peeks: bool = option(
        True,
        "Dealer peeks",
        hint="Checks for blackjack before you play.",
        wording={True: "Dealer peeks for blackjack", False: "Dealer does not peek"},
        group=Group.DEALER,
        applies_when={"no_hole_card": [False]},
    )
    equal_totals_push: bool = option(
        False,
        "Any 21 ties any 21",
        hint="Even a blackjack.",
        wording={True: "Any 21 ties any 21, even a blackjack"},
    )
    dealer_always_plays: bool = option(
        False,
        "Dealer always plays",
        hint="Even after you bust.",
        wording={True: "Dealer plays on even after you bust"},
    )
    blackjack_pays: str = option(
        "3:2",
        "Blackjack pays",
        {pays: pays for pays in ("3:2", "7:5", "6:5", "1:1")},
        group=Group.CARDS,
    )
    double: str = option(
        "any",
        "Double on",
        {
            "any": "Any two cards",
            "9-11": "Hard 9 to 11",
            "10-11": "Hard 10 or 11",
            "none": "Nothing",
        },
        group=Group.HANDS,
    )
    double_after_split: bool = option(
        True,
        "Double after a split",
        group=Group.HANDS,
        applies_when=_SPLITTING | {"double": ["any", *_DOUBLING_TOTALS]},
    )
    max_hands: int = option(
        4,
        "Split",
        {1: "Never", 2: "Once", 3: "To 3 hands", 4: "To 4 hands"},
        refusal=f"max_hands must be 1 to {MAX_HANDS}.",
        group=Group.HANDS,
    )
    resplit_aces: bool = option(
        False,
        "Resplit aces",
        group=Group.HANDS,
        applies_when={"max_hands": range(3, MAX_HANDS + 1)},
    )
    surrender: bool = option(
        True,
        "Surrender",
        hint="Keep half the bet. With no peek, even against a blackjack.",
        group=Group.SURRENDER,
    )
    insurance: bool = option(
        True, "Insurance", hint="A side bet against an ace.", group=Group.CARDS
    )
    reshuffle_at: str = option(
        "3/4",
        "Shuffle after",
        {CONTINUOUS: "Every round"} | {share: f"{share} of the cards" for share in _USUAL_SHARES},
        group=Group.CARDS,
        any_value=True,
        changes_odds=False,
    )
    no_hole_card: bool = option(
        False,
        "No hole card",
        hint="The dealer’s second card comes after you play.",
        wording={True: "Dealer takes no second card until you have played"},
        group=Group.DEALER,
        since="1.1",
    )
    no_surrender_against_ace: bool = option(
        False,
        "No surrender against an ace",
        group=Group.SURRENDER,
        applies_when={"surrender": [True]},
        since="1.1",
    )
    hit_split_aces: bool = option(
        False, "Hit split aces", group=Group.HANDS, applies_when=_SPLITTING, since="1.1"
    )
    charlie: int = option(
        0,
        "Charlie",
        {0: "No"} | {cards: f"{cards} cards" for cards in (5, 6, 7)},
        hint="This many cards without a bust win, unless the dealer has blackjack.",
        wording={
            cards: f"Charlie: {cards} cards without a bust win, unless the dealer has blackjack"
            for cards in (5, 6, 7)
        },
        since="1.1",
    )

    def __post_init__(self) -> None:
        for name, declared in OPTIONS.items():
            declared.check(name, getattr(self, name))
        for conflict in conflicts_in(vars(self)).values():
            raise Malformed(conflict)
        object.__setattr__(self, "reshuffle_at", read_share(self.reshuffle_at))

    def with_changes(self, changes: Mapping[str, Any]) -> "Rules":
        for name in changes:
            if name not in OPTIONS:
                raise Malformed(f"There is no rule called {quoted(name)}.")
        return replace(self, **changes)

    def to_dict(self) -> dict[str, Any]:
        """A rule added after release 1.0 is left out while it is off.

        So 1.0's tables are stored, exported and hashed into a book's key as they always were.
        """
        return {
            name: value
            for name, value in vars(self).items()
            if OPTIONS[name].since == "1.0" or value != OPTIONS[name].default
        }

    def for_odds(self) -> "Rules":
        """With the default for each rule that changes no odds, such as the cut card."""
        return replace(self, **{n: it.default for n, it in OPTIONS.items() if not it.changes_odds})

    def label_of(self, name: str) -> str:
        """The label of this table's choice for a rule."""
        return OPTIONS[name].choices[getattr(self, name)]

    @property
    def blackjack_ratio(self) -> Fraction:
        return Fraction(*map(int, self.blackjack_pays.split(":")))

    @property
    def has_even_money(self) -> bool:
        """Whether an insured blackjack wins exactly the bet, whatever the dealer has."""
        return self.blackjack_pays == "3:2" and not self.equal_totals_push

    @property
    def cut_card(self) -> int:
        """The number of dealt cards that brings a shuffle."""
        share = Fraction(self.reshuffle_at)
        return max(-(-52 * self.decks * share.numerator // share.denominator), 1)

    @property
    def max_seats(self) -> int:
        """As many as can never use up the cards in one round.

        With aces as 1, a pack adds up to 340, a hand to 30 at most and the dealer's to 26.
        """
        return min((340 * self.decks - 26) // (30 * self.max_hands), MAX_SEATS)

    def needs_shuffle(self, dealt: int, seats: int = 1) -> bool:
        """At the cut card. Several seats also need six cards each, and six for the dealer."""
        too_few = seats > 1 and 52 * self.decks - dealt < 6 * (seats + 1)
        return too_few or dealt >= self.cut_card

    def is_charlie(self, cards: int) -> bool:
        """Whether a hand of so many cards stops, and wins unless it has bust."""
        return 0 < self.charlie <= cards

    def dealer_draws(self, dealer: Hand) -> bool:
        total, soft = best_total(dealer.values)
        return total < 17 or (total == 17 and soft and self.dealer_hits_soft_17)

    def moves_for(self, values: Sequence[int], hands: int = 1, upcard: int = 0) -> list[Move]:
        """The moves open to one of `hands` hands with these card values, chips aside."""
        return [move for move in Move if not self.objection(move, values, hands, upcard)]

    def objection(
        self, move: Move, values: Sequence[int], hands: int = 1, upcard: int = 0
    ) -> str | None:
        """Why this hand may not make this move, or None. The upcard matters only to surrender."""
        total, soft = best_total(values)
        if total >= 21:
            return "A hand of 21 or more is finished."
        if self.is_charlie(len(values)):
            return f"A hand of {self.charlie} cards is finished."
        split_ace = hands > 1 and values[0] == 1
        if split_ace and not self.hit_split_aces and move in (Move.HIT, Move.DOUBLE):
            return "Split aces take one card each."
        match move:
            case Move.INSURE | Move.DECLINE:
                return "Insurance is not on offer now."
            case Move.DOUBLE if self.double == "none":
                return "This table has no doubling."
            case Move.DOUBLE if len(values) > 2:
                return "You can double on two cards only."
            case Move.DOUBLE if hands > 1 and not self.double_after_split:
                return "This table has no doubling after a split."
            case Move.DOUBLE if self.double != "any" and (
                soft or total not in _DOUBLING_TOTALS[self.double]
            ):
                return f"This table allows doubling on {self.label_of('double').lower()} only."
            case Move.SPLIT if self.max_hands == 1:
                return "This table has no splitting."
            case Move.SPLIT if len(values) > 2 or values[0] != values[1]:
                return "You can split only two cards of equal value."
            case Move.SPLIT if hands >= self.max_hands:
                return f"This table allows {self.max_hands} hands at most."
            case Move.SPLIT if split_ace and not self.resplit_aces:
                return "Aces can be split only once at this table."
            case Move.SURRENDER if not self.surrender:
                return "This table has no surrender."
            case Move.SURRENDER if len(values) > 2 or hands > 1:
                return "You can surrender only your first two cards, and not after a split."
            case Move.SURRENDER if upcard == 1 and self.no_surrender_against_ace:
                return "This table has no surrender against an ace."
        return None


def read_share(text: str) -> str:
    """A cut card as it is stored, from the likes of "3/4", "0.75", "75%" or "4.5/6"."""
    if text == CONTINUOUS or text in _USUAL_SHARES:
        return text
    found = re.fullmatch(rf"\s*({_NUMBER})\s*(?:(%)|/\s*({_NUMBER}))?\s*", text.replace(",", "."))
    whole = Fraction(100 if found[2] else found[3] or 1) if found else 0
    share = Fraction(found[1]) / whole if found and whole else Fraction(0)
    if not Fraction(1, 2) <= share <= Fraction(7, 8):
        raise Malformed(
            'reshuffle_at must be the share that is dealt, from 1/2 to 7/8, such as "75%" or '
            '"4.5/6", or "0" for every round.'
        )
    if re.fullmatch(r"[0-9]+/[0-9]+|0\.[0-9]+", text):
        return text  # Stored rules are known by their exact text.
    is_decimal = str(share) not in _USUAL_SHARES and (share * 10**6).denominator == 1
    return str(float(share)) if is_decimal else str(share)


def conflicts_in(chosen: Mapping[str, Any]) -> dict[str, str]:
    """Why these rules cannot stand together, by the rule to change. Some may be missing."""
    if chosen.get("no_hole_card") and chosen.get("dealer_peeks"):
        return {"no_hole_card": "A dealer with no hole card cannot peek. Turn one of the two off."}
    return {}


def only_what_applies(chosen: Mapping[str, Any]) -> dict[str, Any]:
    """With each switch off that the other rules leave no room for."""
    return {name: OPTIONS[name].applies(chosen) and value for name, value in chosen.items()}


OPTIONS: dict[str, Option] = {rule.name: rule.metadata["option"] for rule in fields(Rules)}
