"""The public solver pages: the strategy chart and the hand calculator."""

from collections.abc import Iterable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST, require_safe
from django.views.decorators.vary import vary_on_headers
from django_htmx.http import HttpResponseClientRefresh

from tables.coach import Book, Cell, CountGuide, build_book
from tables.coach.book import is_built
from tables.coach.charlie import long_hands_that_hit
from tables.coach.notation import describe_values
from tables.engine import Malformed, Rules
from tables.models import load_book
from tables.web.books import store_book
from tables.web.chart import strategy_chart
from tables.web.count_guides import STEPS, guide_for, progress_of, take_step
from tables.web.guards import PlayerRequest, over_limit, rate_limited, refuse
from tables.web.limits import CALCULATIONS, CUSTOM_BOOKS, GUIDE_STEPS, SHOE_EDGES
from tables.web.links import strategy_url, table_with, url_with
from tables.web.table_choice import TableChoice
from tables.web.table_picker import table_choices

from .display import calculator, chart, heading
from .forms import PositionForm


@require_safe
@vary_on_headers("HX-Target")
@rate_limited(CALCULATIONS)
def strategy(request: HttpRequest) -> HttpResponse:
    choice, view = TableChoice(request.GET), chart.index_view(request.GET.get("indices", ""))
    context = _heading(request, "strategy", choice, {"indices": view}, known=["cell", "indices"])
    if rules := choice.rules:
        if refused := _over_book_limit(request, rules):
            return refused
        book, guide = _book_for(rules), guide_for(rules) if view else None
        url = url_with("strategy", choice.query | {"indices": view})
        context |= {
            "url": url,
            "drill_url": url_with("drill-strategy", choice.query),
            "house_edge": -book.edge,
            "cents_per_100": abs(book.edge) * 10_000,
        }
        context |= _opened_cell(rules, book, guide, request.GET.get("cell", ""))
        if request.headers.get("HX-Target") == "cell":
            return render(request, "study/cell.html", context)
        context |= chart.index_list(guide, view) if guide else {}
        context |= {
            "chart": strategy_chart(
                book, indices=context.get("indices", ()), link=lambda it: f"{url}&cell={it.key}"
            ),
            "index_tabs": chart.index_tabs(choice.query, view),
            "working": progress_of(rules) if view else None,
            "long_hands": long_hands_that_hit(rules),
        }
    return render(request, "study/strategy.html", context | {"index_view": view})


@require_safe
def odds(request: HttpRequest) -> HttpResponse:
    # With cards seen comes the shoe's edge, which is dearer than any one hand.
    if refused := over_limit(request, SHOE_EDGES if request.GET.get("seen") else CALCULATIONS):
        return refused
    choice = TableChoice(request.GET)
    form, rules = PositionForm(request.GET, choice.rules), choice.rules
    kept = {name: request.GET.get(name, "") for name in form.fields}
    context = _heading(request, "odds", choice, kept, known=kept) | {"form": form}
    # The tabs are buttons of the form, so that they take along the cards just typed.
    for tab in context["tabs"]:
        if tab.text == request.GET.get("tab"):
            return redirect(tab.url)
    if form.is_valid() and rules:
        if refused := _over_book_limit(request, rules):
            return refused
        context |= _answer(form, rules)
    else:
        context["examples"] = calculator.examples(rules or Rules())
    return render(request, "study/odds.html", context)


@require_POST
def work_out(request: PlayerRequest) -> HttpResponse:
    """One step towards custom rules' indices, or without JavaScript all of them."""
    rules = TableChoice(request.GET).rules
    if rules is None:
        return refuse(request, 400, "No such rules", "These are not rules that can be played.")
    for _ in range(1 if request.htmx else STEPS):
        if not guide_for(rules):
            if refused := over_limit(request, GUIDE_STEPS):
                return refused
            take_step(rules)
    back, stay = request.POST.get("next", ""), "stay" in request.POST
    if not request.htmx:
        is_ours = url_has_allowed_host_and_scheme(back, None) and back.startswith("/")
        return redirect(back if is_ours else strategy_url(rules))
    if (working := progress_of(rules)) or stay:
        return render(request, "web/working.html", {"working": working, "next": back, "stay": stay})
    return HttpResponseClientRefresh()


def _answer(form: PositionForm, rules: Rules) -> dict[str, Any]:
    book, given = _book_for(rules), form.cleaned_data
    answer = calculator.count_of(rules, form.unseen)
    if given["seen"]:
        answer["seen"] = describe_values([card.value for card in given["seen"]])
        answer["next_round"] = calculator.next_round(rules, book, form.unseen)
    if form.position:
        guide = guide_for(rules)
        answer |= calculator.answer_to(form.position, book, guide, given["hand"], given["upcard"])
    return answer


def _heading(
    request: HttpRequest,
    route: str,
    choice: TableChoice,
    kept: dict[str, str],
    known: Iterable[str],
) -> dict[str, Any]:
    return {
        "choice": choice,
        "left_out": heading.left_out(request.GET, {*known, *choice.parameters}),
        "tabs": heading.table_tabs(route, table_choices(request.user, choice.slug), choice, kept),
        "table": choice.table,
        "rule_lines": choice.rules and heading.rule_lines(choice.rules),
    }


def _opened_cell(rules: Rules, book: Book, guide: CountGuide | None, key: str) -> dict[str, Any]:
    if not key:
        return {}
    try:
        cell = Cell.parse(key)
    except Malformed as error:
        return {"cell_note": str(error)}
    if not cell.is_printed:
        return {"cell_note": "Hard 20 always stands, so the chart has no row for it."}
    indices = guide.indices_of(cell) if guide else []
    return chart.cell_details(rules, book, cell) | {"cell_indices": indices}


def _over_book_limit(request: HttpRequest, rules: Rules) -> HttpResponse | None:
    """Only building a book counts, so that opening the cells of one chart costs nothing more."""
    return None if table_with(rules) or is_built(rules) else over_limit(request, CUSTOM_BOOKS)


def _book_for(rules: Rules) -> Book:
    """A visitor's own rules stay in a bounded cache, and never reach the database."""
    table = table_with(rules)
    return load_book(store_book(table.rules).key) if table else build_book(rules)
