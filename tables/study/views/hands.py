"""The hand calculator."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from tables.coach.notation import describe_values
from tables.engine import Rules
from tables.picker.table_choice import TableChoice
from tables.strategy.count_guides import guide_for
from tables.study.display import calculator
from tables.study.forms import PositionForm
from tables.web.limits import CALCULATIONS, SHOE_EDGES, over_limit

from .shared import book_for, over_book_limit, page_heading


@require_safe
def odds(request: HttpRequest) -> HttpResponse:
    # With cards seen comes the shoe's edge, which is dearer than any one hand.
    if refused := over_limit(request, SHOE_EDGES if request.GET.get("seen") else CALCULATIONS):
        return refused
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
        if refused := over_book_limit(request, rules):
            return refused
        context |= _answer(form, rules)
    else:
        context["examples"] = calculator.examples(rules or Rules())
    return render(request, "study/odds.html", context)


def _answer(form: PositionForm, rules: Rules) -> dict[str, Any]:
    book, given = book_for(rules), form.cleaned_data
    answer = calculator.count_of(rules, form.unseen)
    if given["seen"]:
        answer["seen"] = describe_values([card.value for card in given["seen"]])
        answer["next_round"] = calculator.next_round(rules, book, form.unseen)
    if form.position:
        guide = guide_for(rules) if given["seen"] else None  # only a counter needs an index
        answer |= calculator.answer_to(form.position, book, guide, given["hand"], given["upcard"])
    return answer
