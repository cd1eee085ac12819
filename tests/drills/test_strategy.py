from itertools import pairwise

import pytest

from tables.engine import TABLES
from tables.models import Drill
from tests.drills.helpers import ask, book, hand_of, reply, take, worst


@pytest.mark.parametrize("table", TABLES)
def test_book_play_is_right_at_every_table(as_alice, alice, table):
    drill = take(as_alice, "strategy", book, times=4, table=table).context["drill"]
    assert hand_of(drill).position.rules == TABLES[table].rules
    assert (drill.answered, drill.right, drill.best_run) == (4, 4, 4)
    assert not alice.mistakes.exists()


def test_an_error_names_the_book_move_and_its_cost_and_ends_the_run(as_alice):
    take(as_alice, "strategy", book, times=2)
    response = reply(as_alice, ask(as_alice, "strategy", cell="pair-8-6"), move="hit")
    drill = response.context["drill"]
    assert "The book says split. Your move costs $8." in response.text
    assert (drill.answered, drill.right, drill.run, drill.best_run) == (3, 2, 0, 2)


@pytest.mark.parametrize("hands", ["hard", "soft", "pair"])
def test_only_the_chosen_hands_come_up_and_the_choice_is_remembered(as_alice, hands):
    ask(as_alice, "strategy", table="Downtown ", hands=hands)
    for _ in range(3):
        drill = take(as_alice, "strategy", book).context["drill"]
        assert (drill.table, hand_of(drill).cell.split("-")[0]) == ("downtown", hands)


def test_a_cells_drill_starts_on_it_and_never_asks_one_cell_twice_running(as_alice):
    page, cells = as_alice.get("/train/strategy/?table=vegas&cell=hard-16-10"), []
    for _ in range(8):
        drill = page.context["drill"]
        cells.append(hand_of(drill).cell)
        page = as_alice.get(reply(as_alice, drill, **book(drill)).context["next_url"])
    assert cells[0] == "hard-16-10"
    assert cells.count("hard-16-10") > 1
    assert all(cell != before for before, cell in pairwise(cells))
    assert "cell" not in ask(as_alice, "strategy").options


def test_a_link_to_a_cell_starts_on_it_every_time(as_alice):
    link = {"table": "vegas", "cell": "hard-16-10"}
    answered = take(as_alice, "strategy", book, times=2, **link)
    assert hand_of(answered.context["drill"]).cell == "hard-16-10"
    assert hand_of(as_alice.get(answered.context["next_url"]).context["drill"]).cell != "hard-16-10"
    again = ask(as_alice, "strategy", **link)
    assert hand_of(again).cell == "hard-16-10"
    assert ask(as_alice, "strategy", **link).ticket == again.ticket


def test_a_cell_that_i_got_wrong_is_weighted_as_weak(as_alice, monkeypatch):
    take(as_alice, "strategy", worst, cell="hard-19-6")
    take(as_alice, "strategy", book, cell="hard-5-2")
    monkeypatch.setattr("tables.drills.question_makers.WEAK_CELL", 10**9)
    assert hand_of(ask(as_alice, "strategy")).cell == "hard-19-6"


def test_missing_one_cell_again_and_again_stores_no_more_rows(as_alice, alice):
    for hands in ("all", "hard", "soft"):
        take(as_alice, "strategy", worst, cell="hard-19-6", hands=hands)
    assert (Drill.objects.get().answered, alice.mistakes.count()) == (3, 1)


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("table=reno", "There is no table called"),
        ("table=", "There is no table called"),
        ("hands=odd", "Hands must be all, hard, soft or pair."),
        ("cell=hard-99-2", "is not a chart cell"),
        ("cell=hard-20-2", "Hard 20 always stands"),
    ],
)
def test_bad_options_are_explained(as_alice, query, message):
    response = as_alice.get(f"/train/strategy/?{query}")
    assert response.status_code == 400
    assert message in response.text


def test_a_link_can_choose_several_cells_for_as_long_as_it_is_followed(as_alice):
    page, cells = as_alice.get("/train/strategy/?cells=hard-16-10,Soft-18-1"), []
    for _ in range(4):
        drill = page.context["drill"]
        cells.append(hand_of(drill).cell)
        page = as_alice.get(reply(as_alice, drill, **book(drill)).context["next_url"])
    assert sorted(cells) == ["hard-16-10", "hard-16-10", "soft-18-1", "soft-18-1"]
    assert "cells" not in ask(as_alice, "strategy").options
    assert as_alice.get("/train/strategy/?cells=hard-16-10,nothing").status_code == 400
