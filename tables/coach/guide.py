"""What a card counter needs to know of a table: each card's effect, and the indices."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

from tables.engine import Move, Rules
from tables.engine.errors import check_format

from .cells import Cell
from .crossings import find_indices
from .edge import Effects, effects_of, shift_of
from .indices import Index
from .shoe import Counts

GUIDE_FORMAT = 1
TOP_INDICES = 20  # as many as a counter is expected to know


@dataclass(frozen=True)
class CountGuide:
    decks: int
    effects: Effects
    indices: tuple[Index, ...]  # the most valuable first

    @property
    def top_indices(self) -> tuple[Index, ...]:
        return self.indices[:TOP_INDICES]

    def shift(self, unseen: Counts) -> float:
        """An estimate of how much better than a full shoe the next round is, in initial bets."""
        return shift_of(self.effects, self.decks, unseen)

    def indices_of(self, cell: Cell | None) -> list[Index]:
        """A cell's indices, or with None insurance's. Those for the first two cards come first."""
        return self._by_cell.get(cell, [])

    def deviation(
        self, cell: Cell | None, book: Move, legal: Collection[Move], true_count: int
    ) -> Index | None:
        """The index that takes a counter away from the book move at this count, if any does."""
        # One index can lead on to another, as from surrendering to hitting to standing.
        found, move = None, book
        untried = [index for index in self.indices_of(cell) if index.moves <= set(legal)]
        while turns := [it for it in untried if it.moves - {it.move_at(true_count)} == {move}]:
            found, move = turns[0], turns[0].move_at(true_count)
            untried.remove(found)
        return found

    @cached_property
    def _by_cell(self) -> dict[Cell | None, list[Index]]:
        cells: dict[Cell | None, list[Index]] = {}
        for index in sorted(self.indices, key=lambda it: it.moves == {Move.HIT, Move.STAND}):
            cells.setdefault(index.cell, []).append(index)
        return cells

    def to_dict(self) -> dict[str, Any]:
        return {
            "format": GUIDE_FORMAT,
            "decks": self.decks,
            "effects": list(self.effects),
            "indices": [index.to_dict() for index in self.indices],
        }

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> "CountGuide":
        check_format(data["format"], GUIDE_FORMAT, "count guide")
        indices = tuple(map(Index.from_dict, data["indices"]))
        return cls(data["decks"], tuple(data["effects"]), indices)


def build_guide(rules: Rules) -> CountGuide:
    return _build_guide(rules.for_odds())


@lru_cache(maxsize=16)
def _build_guide(rules: Rules) -> CountGuide:
    return CountGuide(rules.decks, effects_of(rules), tuple(find_indices(rules)))
