"""Where a hand is found on the strategy chart."""

from collections.abc import Sequence
from itertools import combinations_with_replacement
from typing import NamedTuple

from tables.engine.errors import Malformed, quoted
from tables.engine.match_deals import chart_row

from .notation import one_card, plural
from .shoe import ACE, VALUES

# The printed chart, in order. A pair's row is the value of one of its cards.
ROWS = {"hard": range(5, 20), "soft": range(13, 21), "pair": VALUES}
UPCARDS = (*range(2, 11), ACE)
TWO_CARD_HANDS = tuple(combinations_with_replacement(VALUES, 2))


class Cell(NamedTuple):
    section: str
    row: int
    upcard: int

    @classmethod
    def parse(cls, key: str) -> "Cell":
        try:
            return _BY_KEY[key]
        except KeyError:
            raise Malformed(
                f"{quoted(key)} is not a chart cell. Write one such as hard-16-10."
            ) from None

    @property
    def key(self) -> str:
        return f"{self.section}-{self.row}-{self.upcard}"

    @property
    def label(self) -> str:
        """The cell in words, such as "hard 16 against a 10"."""
        pair = self.section == "pair"
        hand = f"a pair of {plural(self.row)}" if pair else f"{self.section} {self.row}"
        return f"{hand} against {one_card(self.upcard)}"

    @property
    def is_printed(self) -> bool:
        """False for hard 20, which always stands and has no row."""
        return self.row in ROWS[self.section]

    @property
    def hands(self) -> list[tuple[int, int]]:
        """The two-card hands that read this cell."""
        return [hand for hand in TWO_CARD_HANDS if cell_of(hand, self.upcard) == self]


def cell_of(hand: Sequence[int], upcard: int) -> Cell:
    return Cell(*chart_row(hand), upcard)


CELLS = [Cell(section, row, up) for section, rows in ROWS.items() for row in rows for up in UPCARDS]
_BY_KEY = {cell.key: cell for cell in (*CELLS, *(Cell("hard", 20, up) for up in UPCARDS))}
