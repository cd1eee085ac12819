from django.template.loader import render_to_string

from tables.strategy.chart import heat_map


def filled(chart):
    rows = [row for section in chart.sections for _, row in section.rows]
    return {square.key: (square.mark, square.kind) for row in rows for square in row if square.mark}


def test_a_heat_map_shows_each_count_and_is_hottest_where_errors_are_most():
    assert filled(heat_map({"hard-16-10": 120, "soft-18-9": 50, "pair-1-1": 1, "": 900})) == {
        "hard-16-10": ("99+", "heat-4"),
        "soft-18-9": ("50", "heat-2"),
        "pair-1-1": ("1", "heat-1"),
    }


def test_costs_set_the_heat_and_are_also_said_in_words():
    chart = heat_map({"hard-16-10": 9, "pair-8-6": 1}, {"hard-16-10": 0.05, "pair-8-6": 0.56})
    assert filled(chart) == {"hard-16-10": ("9", "heat-1"), "pair-8-6": ("1", "heat-4")}
    html = render_to_string("strategy/chart.html", {"chart": chart})
    assert "A pair of 8s against a 6: 1 mistake, costing $5.60 at $10 a hand" in html


def test_hard_20_has_a_row_only_when_it_was_misplayed():
    assert heat_map({}).sections[0].rows[-1][0] == "19"
    assert heat_map({"hard-20-6": 1}).sections[0].rows[-1][0] == "20"
