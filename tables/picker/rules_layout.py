"""The rules form as it is drawn: in groups, with the house edge and what each change costs."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from django.core.cache import cache
from django.forms import BoundField
from django.http import HttpRequest

from tables.coach import shoe_edge
from tables.coach.shoe import full_shoe
from tables.engine import Rules
from tables.engine.options import Group
from tables.engine.rules import OPTIONS, only_what_applies
from tables.strategy.books import key_of
from tables.strategy.links import table_with
from tables.web.limits import Limit, client_network, spend

from .rules_form import RulesForm

# A change of one rule needs one or two, and a link with every rule changed needs 16.
HOUSE_EDGES = Limit("house edges", 300, 60)

# A rule comes after those that decide whether it applies.
_IN_ORDER = sorted(
    OPTIONS,
    key=lambda name: (
        list(Group).index(OPTIONS[name].group),
        OPTIONS[name].is_switch,
        bool(OPTIONS[name].applies_when),
    ),
)


class Pricing(NamedTuple):
    """In shares of a bet. The costs add up to the difference between the two edges."""

    house_edge: float
    starting_edge: float
    costs: dict[str, float]


class Answer(NamedTuple):
    value: Any
    label: str
    is_chosen: bool
    hides: str  # the names of the rules that do not apply with it


class RuleRow(NamedTuple):
    field: BoundField
    kind: str  # switch, buttons or list
    answers: list[Answer]  # for a switch, off and on
    cost: float | None  # to the player, if the rule differs from the starting table's

    @property
    def saving(self) -> float:
        return -(self.cost or 0)


class RuleGroup(NamedTuple):
    title: str
    rows: list[RuleRow]
    is_folded: bool


def price(request: HttpRequest, start: Rules, rules: Rules) -> Pricing | None:
    """None if this client has asked for too many new edges."""
    steps = {"": start, **dict(_departures(start, rules))}
    edges = []
    for step in steps.values():
        if (edge := _house_edge(request, step.for_odds())) is None:
            return None
        edges.append(edge)
    costs = {name: edges[place] - edges[place - 1] for place, name in enumerate(steps) if name}
    return Pricing(edges[-1], edges[0], costs)


def groups_of(form: RulesForm, costs: dict[str, float]) -> list[RuleGroup]:
    groups = []
    for group in Group:
        names = [
            name for name in _IN_ORDER if name in form.options and OPTIONS[name].group is group
        ]
        is_usual = all(
            form.chosen.get(name) == OPTIONS[name].default and name not in costs for name in names
        )
        rows = [_row(form, name, costs.get(name)) for name in names]
        groups.append(RuleGroup(group.value, rows, group is Group.RARE and is_usual))
    return groups


def _departures(start: Rules, rules: Rules) -> Iterator[tuple[str, Rules]]:
    """Each rule that differs, and the rules with it and those before it changed."""
    reached, wanted = vars(start), only_what_applies(vars(rules))
    # Surrender is given up first, or losing the peek would seem a gain, by making it early.
    first = Group.SURRENDER if start.surrender else None
    for name in sorted(_IN_ORDER, key=lambda name: OPTIONS[name].group is not first):
        if OPTIONS[name].changes_odds and reached[name] != wanted[name]:
            reached = only_what_applies(reached | {name: wanted[name]})
            yield name, Rules(**reached)


def _house_edge(request: HttpRequest, rules: Rules) -> float | None:
    key = f"house-edge:{key_of(rules)}"
    edge: float | None = cache.get(key)
    if edge is None:
        client = client_network(request)
        if not table_with(rules) and spend(HOUSE_EDGES, client):
            return None
        edge = -shoe_edge(rules, full_shoe(rules.decks))
        cache.set(key, edge, timeout=None)
    return edge


def _row(form: RulesForm, name: str, cost: float | None) -> RuleRow:
    option, field = OPTIONS[name], form[name]
    if option.is_switch:
        kind, choices, chosen = "switch", {False: "Off", True: "On"}, field.value()
    else:
        kind, choices = "list" if option.any_value else "buttons", dict(option.choices)
        chosen = form.chosen.get(name)
    answers = [
        Answer(value, label, value == chosen, _hidden_by(name, value))
        for value, label in choices.items()
    ]
    return RuleRow(field, kind, answers, cost)


def _hidden_by(name: str, value: Any) -> str:
    return " ".join(
        other for other, it in OPTIONS.items() if value not in it.applies_when.get(name, [value])
    )
