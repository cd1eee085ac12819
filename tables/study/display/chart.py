"""The strategy page: an opened square, and the indices on show."""

from itertools import accumulate
from typing import Any, NamedTuple

from tables.coach import Book, Cell, CountGuide, Index, Position
from tables.coach.crossings import TOP_BET
from tables.coach.guide import TOP_INDICES
from tables.coach.notation import format_values
from tables.engine import Rules
from tables.strategy.links import calculator_url, url_with
from tables.strategy.values import EXAMPLE_STAKE, bars_for, in_dollars

from .heading import Link

INDEX_VIEWS = {"": "No counting", "top": f"Top {TOP_INDICES} indices", "all": "All indices"}


class RankedIndex(NamedTuple):
    play: Index
    worth: str  # for each 100 rounds
    share: float  # of what all the indices are worth, for this one and those above it


def index_view(asked: str) -> str:
    """A key of INDEX_VIEWS. Any word for yes means the top ones."""
    asked = asked.strip().lower()
    return asked if asked in INDEX_VIEWS else "" if asked in ("0", "off", "no", "false") else "top"


def index_tabs(query: dict[str, str], view: str) -> list[Link]:
    return [
        Link(text, url_with("strategy", query | {"indices": key}), key == view)
        for key, text in INDEX_VIEWS.items()
    ]


def index_list(guide: CountGuide, view: str) -> dict[str, Any]:
    shown = guide.top_indices if view == "top" else guide.indices
    in_all = sum(index.worth for index in guide.indices) or 1
    so_far = accumulate(index.worth for index in shown)
    return {
        "indices": shown,
        "ranked": [
            RankedIndex(index, in_dollars(100 * index.worth), worth / in_all)
            for index, worth in zip(shown, so_far, strict=True)
        ],
        "has_fallbacks": any(index.is_fallback for index in shown),
        "unit": EXAMPLE_STAKE,
        "top_count": TOP_BET,
    }


def cell_details(rules: Rules, book: Book, cell: Cell) -> dict[str, Any]:
    values = book.cells[cell]
    # Players name the higher card first, and an ace before any other.
    hands = [hand if cell.section == "soft" else hand[::-1] for hand in cell.hands]
    move = book.move(hands[0], cell.upcard, values)
    return {
        "cell": cell,
        "bars": bars_for(values, best=move),
        "hands": [
            Link(
                format_values(hand).replace(" ", ","),
                calculator_url(Position.off_full_shoe(rules, hand, cell.upcard)),
            )
            for hand in hands
        ],
    }
