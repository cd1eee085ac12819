"""manage.py indices: the Hi-Lo index plays for a table, the most valuable first."""

from collections.abc import Iterator
from typing import Any

from tables.coach.crossings import WORTH_MEANS, find_indices
from tables.engine import Rules
from tables.management.tablecommand import TableCommand


class Command(TableCommand):
    help = "Print a table's Hi-Lo indices, the most valuable first."

    def as_json(self, rules: Rules) -> list[dict[str, Any]]:
        return [index.to_dict() for index in find_indices(rules)]

    def as_lines(self, name: str, rules: Rules) -> Iterator[str]:
        yield f"{name}: Hi-Lo indices, the most valuable first."
        yield ""
        yield f"{'Hand':<31}{'Play':<26}{'Instead of':<14}Worth"
        indices = find_indices(rules)
        for index in indices:
            play = f"{index.deviation.label} {index.when}".replace("−", "-")
            play += "*" * index.is_fallback
            yield f"{index.label:<31}{play:<26}{index.usual.label:<14}{100 * index.worth:.4f}"
        yield ""
        if any(index.is_fallback for index in indices):
            yield "* Only where you cannot double or surrender."
        yield WORTH_MEANS
