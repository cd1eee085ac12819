"""Which rules the chart or the calculator is asked about."""

from collections.abc import Mapping
from typing import Any

from tables.engine import VEGAS, Malformed, Rules, table_named
from tables.models import CUSTOM
from tables.web.rules_form import RulesForm


class TableChoice:
    """`table=SLUG` and any rules that differ from its own, or `table=custom` and the rules form.

    `rules` is None if they are wrong.
    """

    parameters = ("table", "reshuffle_at", *RulesForm.options)

    def __init__(self, query: Mapping[str, Any]) -> None:
        self.slug = query.get("table", "").strip().lower() or VEGAS.slug
        self.rules: Rules | None = None
        self.form: RulesForm | None = None
        self.error = ""
        try:
            given = _rules_given(query)
            if self.slug == CUSTOM:
                start = _unticked() if given else vars(Rules())
            else:
                self.rules = table_named(self.slug).rules
                start = vars(self.rules)
        except Malformed as error:
            self.error = str(error)
            return
        if self.slug == CUSTOM or start | given != start:
            self.slug, self.form = CUSTOM, RulesForm(start | given)
            self.rules = self.form.rules if self.form.is_valid() else None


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
