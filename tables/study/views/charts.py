"""The strategy chart."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from tables.coach import Book, Cell, CountGuide
from tables.engine import Malformed, Rules
from tables.models.book import Calculation, book_for
from tables.picker.table_choice import TableChoice
from tables.strategy.calculations import answer_now
from tables.strategy.chart import strategy_chart
from tables.strategy.count_guides import guide_for, progress_of
from tables.strategy.links import url_with
from tables.strategy.waiting import wait_for
from tables.study.display import chart
from tables.study.display.heading import page_heading
from tables.web.limits import CALCULATIONS, rate_limited


@require_safe
@vary_on_headers("HX-Target")
@rate_limited(CALCULATIONS)
def strategy(request: HttpRequest) -> HttpResponse:
    choice, view = TableChoice(request.GET), chart.index_view(request.GET.get("indices", ""))
    context = page_heading(
        request, "strategy", choice, {"indices": view}, known=["cell", "indices"]
    )
    if rules := choice.rules:
        long_hands = [Calculation.of(Calculation.Kind.LONG_HANDS, rules)] if rules.charlie else []
        if waiting := wait_for(request, Calculation.of(Calculation.Kind.BOOK, rules), *long_hands):
            return waiting
        book, guide = book_for(rules), guide_for(rules) if view else None
        url = url_with("strategy", choice.query | {"indices": view})
        context |= {
            "url": url,
            "drill_url": url_with("drill-strategy", choice.query),
            "index_drill_url": url_with("drill-index", choice.query),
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
            "long_hands": dict(answer_now(long_hands[0])) if long_hands else None,
        }
    return render(request, "study/strategy.html", context | {"index_view": view})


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
