"""The rules form as it is drawn: in groups, with the house edge and what each change costs."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple

from django.forms import BoundField
from django.http import HttpRequest

from tables.engine import Rules
from tables.engine.options import Group
from tables.engine.rules import OPTIONS, only_what_applies
from tables.models.book import Calculation
from tables.strategy.calculations import answer_now
from tables.strategy.waiting import Progress, ask, progress_on

from .rules_form import RulesForm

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


def price(request: HttpRequest, start: Rules, rules: Rules) -> Pricing | Progress | None:
    """Its progress until the solver has finished, and None if the solver would not take it on."""
    steps = [("", start), *_departures(start, rules)]
    questions = [Calculation.of(Calculation.Kind.EDGE, step) for _, step in steps]
    if ask(request, questions):
        return None
    if working := progress_on([question.key for question in questions]):
        return working
    edges = [-answer_now(question) for question in questions]
    costs: dict[str, float] = defaultdict(float)
    for (name, _), (before, after) in zip(steps[1:], pairwise(edges), strict=True):
        costs[name] += after - before
    return Pricing(edges[-1], edges[0], dict(costs))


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
    # With no peek, surrender is early. That gain is surrender's, so it is set aside meanwhile.
    if start.surrender and (start.dealer_peeks, True) != (rules.dealer_peeks, rules.surrender):
        reached = only_what_applies(reached | {"surrender": False})
        yield "surrender", Rules(**reached)
    for name in _IN_ORDER:
        if OPTIONS[name].changes_odds and reached[name] != wanted[name]:
            reached = only_what_applies(reached | {name: wanted[name]})
            yield name, Rules(**reached)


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
