"""Everything around the cards: the shoe, the buttons, the verdict and the coach."""

from dataclasses import dataclass
from typing import NamedTuple

from tables.coach import Advice, Decision, Grade, running_count, true_count, worst_grade
from tables.engine import BlackJackGame, Move, Rules

from .values import Bar, Rank, bars_for, ranks_for

HOTKEYS = {
    Move.HIT: "H",
    Move.STAND: "S",
    Move.DOUBLE: "D",
    Move.SPLIT: "P",
    Move.SURRENDER: "R",
    Move.INSURE: "I",
    Move.DECLINE: "N",
}


class Button(NamedTuple):
    action: str
    label: str
    key: str
    enabled: bool


class Piles(NamedTuple):
    """How many cards are where, and the same in percent of all cards, to draw them by."""

    shoe: int
    in_play: int
    discards: int
    shoe_depth: int
    cut_depth: int
    tray_height: int


class Verdict(NamedTuple):
    grade: Grade
    comment: str


@dataclass(frozen=True)
class Coaching:
    ranks: list[Rank]
    running_count: int
    true_count: int
    bars: list[Bar]
    reason: str
    approximate: bool


def buttons_for(game: BlackJackGame, moves: list[Move]) -> list[Button]:
    legal = game.legal_moves
    return [Button(move.value, move.label, HOTKEYS[move], move in legal) for move in moves]


def moves_at(rules: Rules) -> list[Move]:
    """The playing moves that this table ever allows. Their buttons never change places."""
    optional = {
        Move.DOUBLE: rules.double != "none",
        Move.SPLIT: rules.max_hands > 1,
        Move.SURRENDER: rules.surrender,
    }
    return [Move.HIT, Move.STAND, *(move for move, allowed in optional.items() if allowed)]


def piles_of(game: BlackJackGame) -> Piles:
    deck = game.deck
    shoe, in_play = len(deck.order) - deck.position, deck.position - deck.swept
    discards = deck.size - shoe - in_play
    before_cut = max(game.rules.cut_card - deck.position, 0)
    shares = (round(100 * cards / deck.size) for cards in (shoe, before_cut, discards))
    return Piles(shoe, in_play, discards, *shares)


def verdict_on(decisions: list[Decision], bet: int) -> Verdict | None:
    """The round's grade, with a line on its costliest error or else its best deviation."""
    if (grade := worst_grade(decisions)) is None:
        return None
    notable = max(decisions, key=lambda decision: (decision.is_error, abs(decision.skill)))
    return Verdict(grade, notable.comment(bet))


def coaching_for(game: BlackJackGame, advice: Advice | None) -> Coaching:
    unseen = game.unseen
    running = running_count(unseen)
    bet = game.round.bet if game.round else None
    return Coaching(
        ranks=ranks_for(unseen, game.rules.decks),
        running_count=running,
        true_count=true_count(running, sum(unseen)),
        bars=bars_for(advice.values, best=advice.best, book=advice.book, bet=bet) if advice else [],
        reason=advice.reason if advice else "",
        approximate=advice is not None and advice.approximate,
    )
