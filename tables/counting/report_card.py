"""Marking casino practice, from its stored rounds. docs/counting.md gives the rules."""

from collections.abc import Iterator, Sequence
from itertools import count as count_up
from typing import NamedTuple

from tables.coach import Decision, Grade, Index, true_count
from tables.coach.counting import signed_count
from tables.drills.questions import tray_tolerance
from tables.engine import PACK
from tables.history.display.bets import with_counts
from tables.history.display.steps import decision_url
from tables.models import CasinoPractice, Round
from tables.simulator.ramp import describe_bets
from tables.strategy.count_guides import guide_for
from tables.strategy.counts import Count

PASS_PERCENT = 90


class Turn(NamedTuple):
    """One round of the practice, played or sat out."""

    number: int
    row: Round | None
    shoe: Count  # before the deal
    bankroll: int  # likewise

    @property
    def bets(self) -> tuple[int, ...]:
        return tuple(spot.bet for spot in self.row.to_round().spots) if self.row else ()


class Mark(NamedTuple):
    """One move, bet or answer."""

    turn: Turn
    fault: str = ""  # empty if it was right
    cost: float = 0  # in cents, on average
    decision: int = 0  # which of the round's to open the replay on

    @property
    def url(self) -> str:
        return decision_url(self.turn.row, self.decision) if self.turn.row else ""


class CardPart(NamedTuple):
    title: str
    marks: Sequence[Mark]

    @property
    def faults(self) -> list[Mark]:
        return [mark for mark in self.marks if mark.fault]

    @property
    def right(self) -> int:
        return len(self.marks) - len(self.faults)

    @property
    def cost(self) -> int:
        return sum(round(mark.cost) for mark in self.marks)

    @property
    def is_passed(self) -> bool:
        return bool(self.marks) and 100 * self.right >= PASS_PERCENT * len(self.marks)


def report_card(practice: CasinoPractice) -> list[CardPart]:
    marker = Marker(practice)
    strategy, index_plays = marker.moves()
    return [
        CardPart("Strategy", strategy),
        CardPart("Index plays", index_plays),
        CardPart("Bets against the ramp", list(marker.bets())),
        CardPart("Count checks", list(marker.checks())),
    ]


class Marker:
    def __init__(self, practice: CasinoPractice) -> None:
        session = practice.session
        self.practice, self.ramp = practice, practice.to_ramp()
        self.table, self.edge = session.to_table(), session.book.edge
        self.guide = guide_for(self.table.rules)
        self.turns = sorted(self._turns(), key=lambda turn: turn.number)

    def moves(self) -> tuple[list[Mark], list[Mark]]:
        """Those of basic strategy, and the index plays."""
        strategy, index_plays = [], []
        for turn in self.turns:
            row = turn.row
            decisions = zip(row.to_decisions(), row.decision_bets, strict=True) if row else ()
            for number, (made, bet) in enumerate(decisions):
                if made.grade and (index := self._tested_index(made)):
                    index_plays.append(self._index_play(turn, number, made, bet, index))
                elif made.grade:
                    fault = f"{_played(made)} {made.book_note}" if made.is_error else ""
                    strategy.append(Mark(turn, fault, made.cost * bet, number))
        return strategy, index_plays

    def bets(self) -> Iterator[Mark]:
        for turn in self.turns:
            shoe, bets = turn.shoe, turn.bets
            if bets in {self._bets_at(judged, turn.bankroll) for judged in self._by_eye(shoe)}:
                yield Mark(turn)
                continue
            due = self._bets_at(shoe.true, turn.bankroll)
            fault = (
                f"At a true count of {signed_count(shoe.true)} the ramp said "
                f"{describe_bets(due)}. You chose {describe_bets(bets)}."
            )
            yield Mark(turn, fault, self._cost_of(bets, due, shoe))

    def checks(self) -> Iterator[Mark]:
        """A wrong count costs what it would have done to the next bet."""
        for check in self.practice.checks:
            turn, said = self.turns[check["round"] - 1], check["said"]
            shoe = self._count_of(check["unseen"])
            if said == shoe.running:
                yield Mark(turn)
                continue
            held = turn.row.bankroll_after if turn.row else turn.bankroll
            bets = self._bets_at(true_count(said, shoe.cards), held)
            cost = self._cost_of(bets, self._bets_at(shoe.true, held), shoe)
            fault = f"You said {signed_count(said)}. It was {signed_count(shoe.running)}."
            yield Mark(turn, fault, cost)
        if self.practice.owes_count:
            yield Mark(self.turns[-1], "The practice ended before you gave the count.")

    def _turns(self) -> Iterator[Turn]:
        sat_out = {it["round"]: it for it in self.practice.sat_out}
        for number, it in sat_out.items():
            yield Turn(number, None, self._count_of(it["unseen"]), it["bankroll"])
        numbers = (number for number in count_up(1) if number not in sat_out)
        rows = list(self.practice.session.rounds.settled().order_by("number"))
        for row, shoe in with_counts(rows):
            assert shoe is not None
            yield Turn(next(numbers), row, shoe, row.bankroll_after - row.net)

    def _count_of(self, unseen: Sequence[int]) -> Count:
        return Count(tuple(unseen), self.guide.shift(tuple(unseen)) if self.guide else None)

    def _tested_index(self, made: Decision) -> Index | None:
        """One of the most valuable, if the count called for leaving the book or the player did."""
        index = made.index
        if index is None or self.guide is None or index not in self.guide.top_indices:
            return None
        if made.grade is Grade.BEST and not made.follows_index:
            return None  # These very cards went against the index, so it proves nothing.
        moves = {index.move_at(made.position.true_count), made.move} & index.moves
        return index if moves != {made.book} else None

    def _index_play(self, turn: Turn, number: int, made: Decision, bet: int, index: Index) -> Mark:
        """What the review calls an error is one here too, at the same cost."""
        fault = f"{_played(made)} {made.index_note}"
        if made.is_error:
            return Mark(turn, fault, made.cost * bet, number)
        if made.move in map(index.move_at, self._by_eye(Count(made.position.unseen))):
            return Mark(turn)
        lost = made.values[index.move_at(made.position.true_count)] - made.values[made.move]
        fault += " The review calls that no error, but the index was missed."
        return Mark(turn, fault, max(lost, 0) * bet, number)

    def _by_eye(self, count: Count) -> range:
        """The true counts that come of judging the tray as closely as its drill asks."""
        slack = int(len(PACK) * tray_tolerance(self.table.rules.decks))
        ends = [true_count(count.running, max(count.cards + off, 1)) for off in (-slack, slack)]
        return range(min(ends), max(ends) + 1)

    def _bets_at(self, count: int, bankroll: int) -> tuple[int, ...]:
        return self.ramp.bets_at(count, self.table, bankroll)

    def _cost_of(self, bets: Sequence[int], due: Sequence[int], count: Count) -> float:
        """Too much on a good shoe adds risk, but costs nothing on average."""
        return max((sum(due) - sum(bets)) * (self.edge + (count.shift or 0)), 0)


def _played(made: Decision) -> str:
    return f"{made.move.label} with {made.position.label}."
