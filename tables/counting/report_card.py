"""Marking casino practice, from its stored rounds. docs/counting.md gives the rules."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tables.coach import Decision, Index, true_count
from tables.coach.counting import signed_count
from tables.drills.questions import tray_tolerance
from tables.engine import PACK, format_money
from tables.history.display.bets import with_counts
from tables.history.display.steps import decision_url
from tables.models import CasinoPractice, Round
from tables.strategy.count_guides import guide_for
from tables.strategy.counts import Count

PASS_PERCENT = 90


class Mark(NamedTuple):
    """One move, bet or answer."""

    row: Round
    fault: str = ""  # empty if it was right
    cost: float = 0  # in cents, on average
    decision: int = 0  # which of the round's to open the replay on

    @property
    def url(self) -> str:
        return decision_url(self.row, self.decision)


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
        return 100 * self.right >= PASS_PERCENT * len(self.marks)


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
        self.rounds = with_counts(list(session.rounds.settled().order_by("number")))

    def moves(self) -> tuple[list[Mark], list[Mark]]:
        """Those of basic strategy, and the index plays."""
        strategy, index_plays = [], []
        for row, _ in self.rounds:
            for number, made in enumerate(row.to_decisions()):
                if made.grade and (index := self._tested_index(made)):
                    index_plays.append(self._index_play(row, number, made, index))
                elif made.grade:
                    fault = f"{_played(made)} {made.book_note}" if made.is_error else ""
                    strategy.append(Mark(row, fault, made.cost * row.bet, number))
        return strategy, index_plays

    def bets(self) -> Iterator[Mark]:
        for row, count in self.rounds:
            assert count is not None
            held = row.bankroll_after - row.net
            due = self._bet_at(count.true, held)
            if row.bet in {self._bet_at(judged, held) for judged in self._by_eye(count)}:
                yield Mark(row)
                continue
            fault = (
                f"You bet {format_money(row.bet)} at a true count of {signed_count(count.true)}. "
                f"Your ramp says {format_money(due)}."
            )
            yield Mark(row, fault, self._cost_of(row.bet, due, count))

    def checks(self) -> Iterator[Mark]:
        """A wrong count costs what it would have done to the next bet."""
        rows = {row.number: row for row, _ in self.rounds}
        for check in self.practice.checks:
            row, said, unseen = rows[check["round"]], check["said"], tuple(check["unseen"])
            count = Count(unseen, self.guide.shift(unseen) if self.guide else None)
            if said == count.running:
                yield Mark(row)
                continue
            bet = self._bet_at(true_count(said, count.cards), row.bankroll_after)
            cost = self._cost_of(bet, self._bet_at(count.true, row.bankroll_after), count)
            fault = f"You said {signed_count(said)}. It was {signed_count(count.running)}."
            yield Mark(row, fault, cost)

    def _tested_index(self, made: Decision) -> Index | None:
        """One of the most valuable, if the count called for leaving the book or the player did."""
        index = made.index
        if index is None or self.guide is None or index not in self.guide.top_indices:
            return None
        moves = {index.move_at(made.position.true_count), made.move} & index.moves
        return index if moves != {made.book} else None

    def _index_play(self, row: Round, number: int, made: Decision, index: Index) -> Mark:
        if made.move in map(index.move_at, self._by_eye(Count(made.position.unseen))):
            return Mark(row)
        lost = made.values[index.move_at(made.position.true_count)] - made.values[made.move]
        return Mark(row, f"{_played(made)} {made.index_note}", max(lost, 0) * row.bet, number)

    def _by_eye(self, count: Count) -> range:
        """The true counts that come of judging the tray as closely as its drill asks."""
        slack = int(len(PACK) * tray_tolerance(self.table.rules.decks))
        ends = [true_count(count.running, max(count.cards + off, 1)) for off in (-slack, slack)]
        return range(min(ends), max(ends) + 1)

    def _bet_at(self, count: int, bankroll: int) -> int:
        return self.ramp.bet_at(count, self.table.stakes, bankroll)

    def _cost_of(self, bet: int, due: int, count: Count) -> float:
        """Too much on a good shoe adds risk, but costs nothing on average."""
        return max((due - bet) * (self.edge + (count.shift or 0)), 0)


def _played(made: Decision) -> str:
    return f"{made.move.label} with {made.position.label}."
