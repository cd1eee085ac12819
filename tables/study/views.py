"""The public solver pages: the strategy chart and the hand calculator."""

from collections.abc import Iterable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST, require_safe
from django.views.decorators.vary import vary_on_headers
from django_htmx.http import HttpResponseClientRefresh

from tables.coach import Book, Cell, build_book
from tables.coach.book import is_built
from tables.engine import Malformed, Rules
from tables.models import load_book
from tables.web.books import store_book
from tables.web.chart import strategy_chart
from tables.web.count_guides import STEPS, guide_for, progress_of, take_step
from tables.web.guards import PlayerRequest, over_limit, rate_limited, refuse
from tables.web.limits import CALCULATIONS, CUSTOM_BOOKS, GUIDE_STEPS
from tables.web.links import strategy_url, table_with

from . import display
from .forms import PositionForm, TableChoice


@require_safe
@vary_on_headers("HX-Target")
@rate_limited(CALCULATIONS)
def strategy(request: HttpRequest) -> HttpResponse:
    choice = TableChoice(request.GET)
    context = _heading(request, "strategy", choice, {}, known=["cell"])
    if rules := choice.rules:
        if refused := _over_book_limit(request, rules):
            return refused
        book, url = _book_for(rules), strategy_url(rules)
        context |= {"url": url, "house_edge": -book.edge, "cents_per_100": abs(book.edge) * 10_000}
        context |= _opened_cell(rules, book, request.GET.get("cell", ""))
        if request.headers.get("HX-Target") == "cell":
            return render(request, "study/cell.html", context)
        context["chart"] = strategy_chart(book, link=lambda cell: f"{url}&cell={cell.key}")
    return render(request, "study/strategy.html", context)


@require_safe
@rate_limited(CALCULATIONS)
def odds(request: HttpRequest) -> HttpResponse:
    choice = TableChoice(request.GET)
    form = PositionForm(request.GET, choice.rules)
    kept = {name: request.GET.get(name, "") for name in form.fields}
    context = _heading(request, "odds", choice, kept, known=kept) | {"form": form}
    # The tabs are buttons of the form, so that they take along the cards just typed.
    for tab in context["tabs"]:
        if tab.text == request.GET.get("tab"):
            return redirect(tab.url)
    if form.is_valid() and choice.rules:
        if refused := _over_book_limit(request, choice.rules):
            return refused
        hand, upcard = form.cleaned_data["hand"], form.cleaned_data["upcard"]
        context |= display.answer_to(form.position, _book_for(choice.rules), hand, upcard)
    else:
        context["examples"] = display.examples(choice.rules or Rules())
    return render(request, "study/odds.html", context)


@require_POST
@rate_limited(GUIDE_STEPS)
def work_out(request: PlayerRequest) -> HttpResponse:
    """One step towards custom rules' indices, or without JavaScript all of them."""
    rules = TableChoice(request.GET).rules
    if rules is None:
        return refuse(
            request, 400, "No such rules", "The address names no rules that can be played."
        )
    for _ in range(1 if request.htmx else STEPS):
        if not guide_for(rules):
            take_step(rules)
    back, stay = request.POST.get("next", ""), "stay" in request.POST
    if not request.htmx:
        is_ours = url_has_allowed_host_and_scheme(back, None) and back.startswith("/")
        return redirect(back if is_ours else strategy_url(rules))
    if (working := progress_of(rules)) or stay:
        return render(request, "web/working.html", {"working": working, "next": back, "stay": stay})
    return HttpResponseClientRefresh()


def _heading(
    request: HttpRequest,
    route: str,
    choice: TableChoice,
    kept: dict[str, str],
    known: Iterable[str],
) -> dict[str, Any]:
    return {
        "choice": choice,
        "left_out": display.left_out(request.GET, {*known, *choice.parameters}),
        "tabs": display.table_tabs(route, choice.slug, choice.rules, kept),
        "table": choice.rules and table_with(choice.rules),
        "rule_lines": choice.rules and display.rule_lines(choice.rules),
    }


def _opened_cell(rules: Rules, book: Book, key: str) -> dict[str, Any]:
    if not key:
        return {}
    try:
        cell = Cell.parse(key)
    except Malformed as error:
        return {"cell_note": str(error)}
    if not cell.is_printed:
        return {"cell_note": "Hard 20 always stands, so the chart has no row for it."}
    return display.cell_details(rules, book, cell)


def _over_book_limit(request: HttpRequest, rules: Rules) -> HttpResponse | None:
    """Only building a book counts, so that opening the cells of one chart costs nothing more."""
    return None if table_with(rules) or is_built(rules) else over_limit(request, CUSTOM_BOOKS)


def _book_for(rules: Rules) -> Book:
    """A visitor's own rules stay in a bounded cache, and never reach the database."""
    table = table_with(rules)
    return load_book(store_book(table.rules).key) if table else build_book(rules)
