"""Which rules an address asks about, for the chart, the calculator and the drills."""

from collections.abc import Mapping
from typing import Any

from tables.engine import VEGAS, Malformed, Rules, Table
from tables.models import CUSTOM
from tables.strategy.links import rules_query, table_with

from .rules_form import RulesForm
from .table_picker import table_for


class TableChoice:
    """`table=` a named or saved table and any rules that differ, or "custom" and the rules form.

    `rules` is None if they are wrong. `table` is None if they have no name.
    """

    parameters = ("table", "reshuffle_at", *RulesForm.options, *RulesForm.CONTROLS)

    def __init__(self, query: Mapping[str, Any]) -> None:
        self.slug = query.get("table", "").strip().lower() or VEGAS.slug
        self.rules: Rules | None = None
        self.table: Table | None = None
        self.form: RulesForm | None = None
        self.error = ""
        try:
            given = _rules_given(query)
            if self.slug == CUSTOM:
                start = _unticked() if given else vars(Rules())
            else:
                self.table = table_for(self.slug)
                self.rules = self.table.rules
                start = vars(self.rules)
        except Malformed as error:
            self.error = str(error)
            return
        if self.slug == CUSTOM or start | given != start:
            controls = {name: query[name] for name in RulesForm.CONTROLS if name in query}
            self.slug, self.form = CUSTOM, RulesForm(start | given | controls)
            self.rules = None if self.form.errors else self.form.rules
            self.table = table_with(self.rules) if self.rules else None

    @property
    def query(self) -> dict[str, str]:
        """The shortest way to ask for the same rules."""
        return rules_query(self.rules or Rules()) if self.form else {"table": self.slug}


def _rules_given(query: Mapping[str, Any]) -> dict[str, Any]:
    given = {}
    for name, option in RulesForm.options.items():
        if name in query:
            given[name] = option.read(query[name])
            if option.is_switch:  # a checkbox would take any other word for a yes
                option.check(name, given[name])
    return given


def _unticked() -> dict[str, Any]:
    """A box that is not ticked is not sent, so once any rule is given a missing box means no."""
    return {name: False if value is True else value for name, value in vars(Rules()).items()}
