"""Which index play comes next. Time is counted in questions, so a break changes nothing."""

from collections.abc import Sequence
from typing import NamedTuple

from tables.coach import Index
from tables.models import Drill
from tables.models.mistake import RIGHT_TO_LEARN

# How many other questions come before a play does again, by its right answers in a row.
GAPS = (2, 4, 10, 25, 60, 150)


class LastTry(NamedTuple):
    streak: int
    due: int
    above: bool  # whether the count was at or above the index


class IndexSchedule:
    """One player's last try at each index play of one book."""

    def __init__(self, drill: Drill, book: str) -> None:
        self.drill, self.book = drill, book
        self.tries = {play: LastTry(*row) for play, row in drill.schedule.get(book, {}).items()}

    def last_try(self, index: Index) -> LastTry | None:
        return self.tries.get(_name(index))

    def is_learned(self, index: Index) -> bool:
        last = self.last_try(index)
        return last is not None and last.streak >= RIGHT_TO_LEARN

    def next_of(self, indices: Sequence[Index]) -> Index:
        """One that is due, misses first. Or else the most valuable new one, or the soonest due."""
        met = {index: last for index in indices if (last := self.last_try(index))}
        if due := [index for index in met if met[index].due <= self.drill.answered]:
            return min(due, key=lambda index: (met[index].streak > 0, met[index].due))
        new = [index for index in indices if index not in met]
        return new[0] if new else min(met, key=lambda index: met[index].due)

    def after(self, index: Index, above: bool, right: bool) -> dict[str, dict[str, LastTry]]:
        """The drill's `schedule` once its open question is answered."""
        last = self.last_try(index)
        streak = 1 + (last.streak if last else 0) if right else 0
        due = self.drill.answered + 1 + GAPS[min(streak, len(GAPS) - 1)]
        tries = self.tries | {_name(index): LastTry(streak, due, above)}
        return {**self.drill.schedule, self.book: tries}


def _name(index: Index) -> str:
    """A cell may have several indices, each between its own two moves."""
    return f"{index.key} {index.below} {index.at_or_above}"
