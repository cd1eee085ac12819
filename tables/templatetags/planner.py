"""`{% load planner %}`: how the planner writes its figures."""

from collections.abc import Callable, Sequence

from django import forms, template
from django.utils.text import get_text_list

from tables.planner.display.outlook import Outlook, Watched
from tables.planner.plan import BET_FIELDS

from .blackjack import gain, money, percent, signed

register = template.Library()


@register.filter
def chance(share: float) -> str:
    """What is only very likely, or very unlikely, is not rounded to a certainty."""
    if 0 < share < 0.001:
        return "< 0.1%"
    return "> 99.9%" if 0.999 < share < 1 else percent(share, 0 if share in (0, 1) else 1)


@register.filter
def edge(share: float) -> str:
    return f"{signed(100 * share)}%"


@register.filter
def cents(amount: float) -> str:
    """Always with two places, to line up in a column."""
    return f"{'−' if amount < 0 else '+'}${abs(amount) / 100:,.2f}"


@register.filter
def millions(rounds: int) -> str:
    return f"{rounds / 1_000_000:,g} million"


@register.filter
def faulty(form: forms.Form) -> str:
    labels = {field.name: str(field.label) for field in form if field.errors}
    named = [f"the bet at {it}" if name in BET_FIELDS else f"“{it}”" for name, it in labels.items()]
    return str(get_text_list(named, "and"))


_COMPARED: dict[str, Callable[[Outlook], str]] = {
    "Bets": lambda it: it.spread,
    "Rounds played": lambda it: percent(it.played),
    "Win an hour": lambda it: gain(it.win),
    "Its error": lambda it: f"± {money(it.win_error)}",
    "Swing an hour": lambda it: f"± {money(it.swing)}",
    "Bankroll": lambda it: money(it.plan.bankroll),
    "Risk of ruin": lambda it: chance(it.ruin),
    "Bankroll needed": lambda it: (
        money(it.bankroll_needed) if it.bankroll_needed else "None will do"
    ),
    "N0": lambda it: f"{it.n0_hours:,.0f} hours" if it.n0_hours else "Never",
    "SCORE": lambda it: f"{it.forecast.score:.1f}",
    "Ending the trip ahead": lambda it: chance(it.trip.ahead),
    "Going broke on it": lambda it: chance(it.trip.broke),
}


@register.filter
def side_by_side(plans: Sequence[Watched]) -> list[tuple[str, list[str]]]:
    return [
        (label, [figure(plan.outlook) if plan.outlook else "…" for plan in plans])
        for label, figure in _COMPARED.items()
    ]
