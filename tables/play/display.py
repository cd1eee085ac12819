"""Everything around the cards: the shoe, the buttons, the verdict and the coach."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tables.coach import Advice, Decision, Grade, running_count, true_count, worst_grade
from tables.engine import BlackJackGame, Move, Rules
from tables.web.values import Bar, Rank, bars_for, ranks_for

APPROXIMATE = " The shoe is nearly empty, so this is approximate and not graded."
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


class RoundGrade(NamedTuple):
    grade: Grade
    comment: str
    decision: Decision
    number: int  # of that decision in the round, from 1


@dataclass
class Coaching:
    ranks: list[Rank]
    running_count: int
    true_count: int
    bars: Sequence[Bar] = ()
    note: str = ""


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


def grade_round(decisions: list[Decision], bet: int) -> RoundGrade | None:
    """The round's grade, and the decision most worth a look."""
    if (grade := worst_grade(decisions)) is None:
        return None
    # The costliest error, or else the best deviation, or else the last of the lowest grade.
    number, notable = max(
        enumerate(decisions, 1),
        key=lambda it: (it[1].is_error, abs(it[1].skill), it[1].grade is grade, it[0]),
    )
    comment = notable.comment(bet)
    if grade is Grade.GOOD and not comment:
        comment = f"You played the book. In this shoe, “{notable.best.label}” was worth more."
    return RoundGrade(grade, comment, notable, number)


def coaching_for(game: BlackJackGame, subject: Advice | Decision | None) -> Coaching:
    """The subject is the open decision, or between rounds one that has been made."""
    unseen = game.unseen
    running = running_count(unseen)
    coaching = Coaching(
        ranks_for(unseen, game.rules.decks), running, true_count(running, sum(unseen))
    )
    chosen = None
    if isinstance(subject, Advice):
        coaching.note = subject.reason + (APPROXIMATE if subject.approximate else "")
    elif subject:
        coaching.note, chosen = f"Last round: {subject.position.label}.", subject.move
    if subject and game.round:
        coaching.bars = bars_for(
            subject.values, best=subject.best, book=subject.book, chosen=chosen, bet=game.round.bet
        )
    return coaching
