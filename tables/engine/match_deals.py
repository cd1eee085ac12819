"""The cards of a match's rounds, which follow from its seeds and never from anybody's play."""

import re
from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from enum import StrEnum

from .cards import PACK, Card
from .deck import Deck
from .errors import Malformed, quoted
from .hand import best_total
from .rules import CONTINUOUS, Rules
from .shuffle import Seeds
from .table import MAX_BANKROLL, Table
from .wording import describe_rules

CELL_REST = 9  # A hard hand's cell does not come again for this many rounds.
CARDS_A_ROUND = 12  # that leave a counting match's shoe, however many were played
FEWEST_CARDS = 44  # With these left, no round can empty the shoe.
BET_SPREAD = 5  # a counting match's largest bet, in least bets

_CELL = re.compile(r"(hard|soft|pair)-([0-9]{1,2})-([0-9]{1,2})")


class MatchFormat(StrEnum):
    HARD = "hard"
    COUNTING = "counting"
    ANY = "any"

    @property
    def label(self) -> str:
        return "Counting" if self is MatchFormat.COUNTING else f"{self.capitalize()} hands"

    def objection(self, rules: Rules) -> str | None:
        """Why a match in this format cannot have these rules, or None."""
        if self is MatchFormat.COUNTING and rules.decks < 2:
            return "A counting match needs two decks or more."
        if self is MatchFormat.COUNTING and rules.reshuffle_at == CONTINUOUS:
            return "A counting match needs a cut card, and these rules shuffle after every round."
        return None

    def describe(self, rules: Rules) -> list[str]:
        """Like `describe_rules`, with how this format shuffles."""
        shuffling, *others = describe_rules(rules)
        decks = shuffling.partition(",")[0]
        if self is not MatchFormat.COUNTING:
            return [f"{decks}, shuffled for every round", *others]
        gone, rounds = cards_gone_after(rules, 0), 1
        while gone:
            gone, rounds = cards_gone_after(rules, gone), rounds + 1
        return [f"{decks}, with a new shoe every {rounds} rounds", *others]

    def with_bets(self, table: Table) -> Table:
        """The table with a flat bet, which a counter may raise."""
        flat = table.with_flat_bets()
        if self is not MatchFormat.COUNTING:
            return flat
        most = min(BET_SPREAD * flat.stakes.min_bet, MAX_BANKROLL)
        return replace(flat, stakes=replace(flat.stakes, max_bet=most))


class MatchDealer:
    """Lays out one match's rounds in turn. docs/fairness.md explains each format."""

    def __init__(self, format: MatchFormat, rules: Rules, hard_cells: Sequence[str] = ()) -> None:
        if reason := format.objection(rules):
            raise Malformed(reason)
        if format is MatchFormat.HARD and len(set(hard_cells)) <= CELL_REST:
            raise Malformed(f"A match of hard hands needs more than {CELL_REST} cells.")
        self.format, self.rules, self.hard_cells = format, rules, hard_cells
        self.latest_cells: deque[str] = deque(maxlen=CELL_REST)
        self.gone: list[int] = []  # the cards that have left a counting match's shoe

    def next_deck(self, seeds: Seeds) -> Deck:
        """The next round's deck. Cards that earlier rounds took from it are its discards."""
        if self.format is MatchFormat.ANY:
            return Deck(self.rules.decks, seeds)
        if self.format is MatchFormat.HARD:
            return Deck(self.rules.decks, seeds, self._hard_order(seeds))
        gone = self.gone
        left = set(range(len(PACK) * self.rules.decks)).difference(gone)
        order = gone + seeds.shuffled(left)
        self.gone = order[: cards_gone_after(self.rules, len(gone))]
        return Deck(self.rules.decks, seeds, order, position=len(gone), swept=len(gone))

    def _hard_order(self, seeds: Seeds) -> list[int]:
        rested = (cell for cell in self.hard_cells if cell not in self.latest_cells)
        self.latest_cells.append(cell := seeds.shuffled(rested, "cell")[0])
        hands, upcard_value = opening_of(cell)
        shoe = seeds.shuffled(range(len(PACK) * self.rules.decks))

        def take(values: set[int]) -> int:
            number = next(number for number in shoe if _value_of(number) in values)
            shoe.remove(number)
            return number

        first = take({value for value, _ in hands})
        second = take({other for value, other in hands if value == _value_of(first)})
        upcard = take({upcard_value})
        rest = seeds.shuffled(shoe, "rest")
        if self.rules.no_hole_card:
            return [first, upcard, second, *rest]
        return [first, rest[0], second, upcard, *rest[1:]]


def cards_gone_after(rules: Rules, gone: int) -> int:
    """How many cards a counting match's next round finds gone. 0 is a full shoe."""
    gone += CARDS_A_ROUND
    is_spent = rules.needs_shuffle(gone) or len(PACK) * rules.decks - gone < FEWEST_CARDS
    return 0 if is_spent else gone


def turned_up(deck: Deck) -> list[Card]:
    """Those of a settled counting round's 12 cards that it did not use."""
    return deck.shoe[: max(CARDS_A_ROUND - len(deck.in_play), 0)]


def put_back(deck: Deck) -> list[Card]:
    """The cards that a settled counting round drew beyond its 12."""
    return deck.in_play[CARDS_A_ROUND:]


def opening_of(cell: str) -> tuple[set[tuple[int, int]], int]:
    """The two-card hands of a cell such as "hard-16-10", in either order, and its upcard."""
    values = range(1, 11)
    if (parts := _CELL.fullmatch(cell)) and int(parts[3]) in values:
        row = parts[1], int(parts[2])
        if hands := {(a, b) for a in values for b in values if chart_row((a, b)) == row}:
            return hands, int(parts[3])
    raise Malformed(f"{quoted(cell)} is not a chart cell. Write one such as hard-16-10.")


def chart_row(hand: Sequence[int]) -> tuple[str, int]:
    """A pair reads its pair row even when it cannot be split. Other hands read their total's."""
    if len(hand) == 2 and hand[0] == hand[1]:
        return "pair", hand[0]
    total, soft = best_total(hand)
    return "soft" if soft else "hard", total


def _value_of(number: int) -> int:
    return PACK[number % len(PACK)].value
