"""The strategy chart as a grid: of the book's moves, or of a player's errors."""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from django.template.defaultfilters import pluralize

from tables.coach import Book, Cell, Index
from tables.coach.book import LETTERS, Values
from tables.coach.cells import ROWS, UPCARDS
from tables.coach.counting import signed_count
from tables.coach.shoe import ACE
from tables.engine import Move

from .values import EXAMPLE_STAKE, in_dollars

Link = Callable[[Cell], str]

_TITLES = {"hard": "Hard totals", "soft": "Soft totals", "pair": "Pairs"}
_HEAT_LEVELS = 4


class Square(NamedTuple):
    mark: str
    meaning: str = ""
    kind: str = ""  # the class that colours it
    label: str = ""
    key: str = ""
    url: str = ""
    indices: tuple["Square", ...] = ()  # small marks under its own


class Section(NamedTuple):
    title: str
    rows: list[tuple[str, list[Square]]]


class Chart(NamedTuple):
    sections: list[Section]
    legend: list[Square]
    upcards: tuple[str, ...] = (*map(str, UPCARDS[:-1]), "A")


def strategy_chart(book: Book, *, indices: Sequence[Index] = (), link: Link | None = None) -> Chart:
    """Each square holds the book's move and its indices, and leads to `link(cell)`."""
    squares = {cell: _move_square(values) for cell, values in book.cells.items()}
    order = list(LETTERS.values())
    legend = sorted(set(squares.values()), key=lambda it: (order.index(it.mark[0]), it.mark))
    for index in sorted(indices, key=lambda it: it.index):
        if index.cell:
            square, small = squares[index.cell], _index_square(index)
            meaning = f"{square.meaning}; {small.meaning}"
            squares[index.cell] = square._replace(meaning=meaning, indices=(*square.indices, small))
    legend += _index_legend(indices)
    return Chart(_sections(squares, link), legend)


def heat_map(
    errors: Mapping[str, int], costs: Mapping[str, float] | None = None, *, link: Link | None = None
) -> Chart:
    """Each square shows its number of errors, and is as hot as their cost in bets, if given.

    Both are keyed by `Cell.key`. The empty key, which is insurance, has no square.
    """
    heats = {key: (costs or errors)[key] for key, count in errors.items() if key and count}
    hottest = max(heats.values(), default=0) or 1
    squares = {}
    for key, heat in heats.items():
        count = errors[key]
        meaning = f"{count:,} mistake{pluralize(count)}"
        if costs:
            meaning += f", costing {in_dollars(heat)} at {EXAMPLE_STAKE} a hand"
        level = max(1, math.ceil(_HEAT_LEVELS * (heat / hottest)))
        mark = str(count) if count < 100 else "99+"
        squares[Cell.parse(key)] = Square(mark, meaning, f"heat-{level}")
    least, most = ("Cost you least", "Cost you most") if costs else ("Fewest errors", "Most errors")
    legend = [Square("", least, "heat-1"), Square("", most, f"heat-{_HEAT_LEVELS}")]
    return Chart(_sections(squares, link), legend)


def _move_square(values: Values) -> Square:
    """A move that may not be open later is followed by its stand-in, unless that is a hit."""
    best, *others = sorted(values, key=values.__getitem__, reverse=True)
    if best in (Move.DOUBLE, Move.SURRENDER):
        instead = next(move for move in others if move not in (Move.DOUBLE, Move.SURRENDER))
        mark = LETTERS[best] + ("" if instead is Move.HIT else LETTERS[instead].lower())
        return Square(mark, f"{best.label} if you can, else {instead}", best)
    return Square(LETTERS[best], best.label, best)


def _index_square(index: Index) -> Square:
    count = f"{index.index:+}".replace("-", "−")
    if index.deviation is index.below:
        count = f"<{signed_count(index.index)}"
    mark, meaning = LETTERS[index.deviation] + count, f"{index.deviation.label} {index.when}"
    if index.is_fallback:
        mark, meaning = f"{mark}*", f"{meaning}, if you cannot double or surrender"
    return Square(mark, meaning, index.deviation)


def _index_legend(indices: Sequence[Index]) -> list[Square]:
    """The most valuable index of each kind, as an example, and insurance's."""
    examples: dict[tuple[bool, bool], Square] = {}
    for index in (it for it in indices if it.cell):
        kind = index.is_fallback, index.deviation is index.below and not index.is_fallback
        examples.setdefault(kind, _index_square(index))
    legend = [Square("", it.meaning, "key", indices=(it,)) for _, it in sorted(examples.items())]
    insure = [f"Insure {it.when}. " for it in indices if not it.cell]
    note = Square("", f"{''.join(insure)}The numbers are Hi-Lo true counts.", "none")
    return [*legend, note] if indices else []


def _sections(squares: Mapping[Cell, Square], link: Link | None) -> list[Section]:
    def place(cell: Cell) -> Square:
        if cell not in squares:
            return Square("")
        return squares[cell]._replace(
            label=cell.label, key=cell.key, url=link(cell) if link else ""
        )

    sections = []
    for section, printed in ROWS.items():
        # Hard 20 gets a row only when there is something to show in it.
        rows = sorted({*printed, *(cell.row for cell in squares if cell.section == section)})
        grid = [
            (_row_title(section, row), [place(Cell(section, row, upcard)) for upcard in UPCARDS])
            for row in rows
        ]
        sections.append(Section(_TITLES[section], grid))
    return sections


def _row_title(section: str, row: int) -> str:
    if section == "pair":
        return "A,A" if row == ACE else f"{row},{row}"
    return f"A,{row - 11}" if section == "soft" else str(row)
