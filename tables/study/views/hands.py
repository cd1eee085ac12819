"""The hand calculator."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from tables.coach.edge import FIRST_CARDS
from tables.coach.notation import describe_values
from tables.engine import Rules
from tables.models.book import Calculation, book_for
from tables.picker.table_choice import TableChoice
from tables.strategy.calculations import answer_now
from tables.strategy.count_guides import guide_for
from tables.strategy.counts import Count
from tables.strategy.values import ranks_for
from tables.strategy.waiting import ask, progress_on, wait_for_book
from tables.study.display import calculator
from tables.study.display.heading import page_heading
from tables.study.forms import PositionForm
from tables.web.limits import CALCULATIONS, rate_limited


@require_safe
@rate_limited(CALCULATIONS)
def odds(request: HttpRequest) -> HttpResponse:
    choice = TableChoice(request.GET)
    form, rules = PositionForm(request.GET, choice.rules), choice.rules
    kept = {name: request.GET.get(name, "") for name in form.fields}
    context = page_heading(request, "odds", choice, kept, known=kept)
    context["form"] = form
    # The tabs are buttons of the form, so that they take along the cards just typed.
    for tab in context["tabs"]:
        if tab.slug == request.GET.get("tab"):
            return redirect(tab.url)
    if form.is_valid() and rules:
        if waiting := wait_for_book(request, rules):
            return waiting
        if form.cleaned_data["seen"] and sum(form.unseen) >= FIRST_CARDS:
            edge = Calculation.of(Calculation.Kind.EDGE, rules, form.unseen)
            if refused := ask(request, [edge]):
                return refused
            context |= _next_round(edge, form, rules)
        context |= _answer(form, rules)
    else:
        context["examples"] = calculator.examples(rules or Rules())
    return render(request, "study/odds.html", context)


def _answer(form: PositionForm, rules: Rules) -> dict[str, Any]:
    book, given = book_for(rules), form.cleaned_data
    answer: dict[str, Any] = {
        "ranks": ranks_for(form.unseen, rules.decks),
        "count": Count(form.unseen),
    }
    if given["seen"]:
        answer["seen"] = describe_values([card.value for card in given["seen"]])
    if form.position:
        guide = guide_for(rules) if given["seen"] else None  # only a counter needs an index
        answer |= calculator.answer_to(form.position, book, guide, given["hand"], given["upcard"])
    return answer


def _next_round(edge: Calculation, form: PositionForm, rules: Rules) -> dict[str, Any]:
    """The shoe's edge is far dearer than any one hand, so it follows the rest of the page."""
    if working := progress_on([edge.key]):
        return {"working": working}
    found = answer_now(edge)
    return {"next_round": calculator.next_round(rules, book_for(rules), form.unseen, found)}
