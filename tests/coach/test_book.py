import json
import random
from itertools import combinations_with_replacement

import pytest

from tables.coach import Book, Cell, Position, build_book, cell_of, solve
from tables.coach import book as books
from tables.engine import CLASSIC, DOWNTOWN, TABLES, VEGAS, Malformed, Move
from tests.engine.helpers import REFERENCE, with_rules

from .helpers import position, random_rules

CHARTS = json.loads((REFERENCE / "charts.json").read_text("utf-8"))


def moves(text):
    return [Move(move) for move in text.split()]


@pytest.mark.parametrize("slug", CHARTS)
def test_the_chart_matches_the_reference(slug):
    expected = CHARTS[slug] | {"player_edge": pytest.approx(CHARTS[slug]["player_edge"], abs=1e-5)}
    assert build_book(TABLES[slug].rules).chart() == expected


def test_a_cell_averages_its_hands_by_their_chance_and_leaves_out_the_pair():
    ten_six, nine_seven = (solve(position(VEGAS, hand, "7")).values for hand in ("T 6", "9 7"))
    often, seldom = 96 * 24, 24 * 23
    assert build_book(VEGAS.rules).cells[Cell("hard", 16, 7)] == pytest.approx(
        {
            move: (often * ten_six[move] + seldom * nine_seven[move]) / (often + seldom)
            for move in ten_six
        }
    )


@pytest.mark.parametrize("seed", range(4))
def test_a_pairs_cell_holds_the_solvers_values_under_any_rules(seed):
    rules = random_rules(random.Random(seed))
    for card, upcard in [(1, 1), (5, 10), (8, 1), (9, 6)]:
        odds = solve(Position.off_full_shoe(rules, (card, card), upcard))
        assert build_book(rules).cells[Cell("pair", card, upcard)] == pytest.approx(odds.values)


def test_paying_6_to_5_costs_three_tenths_of_every_winning_blackjack():
    blackjack = 2 * 24 * 96 / (312 * 311)
    unmatched = 1 - 2 * 23 * 95 / (310 * 309)
    stingy = build_book(with_rules(VEGAS, blackjack_pays="6:5").rules)
    assert build_book(VEGAS.rules).edge - stingy.edge == pytest.approx(0.3 * blackjack * unmatched)


@pytest.mark.parametrize(
    ("hand", "upcard", "legal", "expected"),
    [
        ((10, 6), 10, "hit stand double surrender", "surrender"),
        ((10, 2, 4), 10, "hit stand", "hit"),
        ((1, 7), 4, "hit stand double", "double"),
        ((1, 3, 4), 4, "hit stand", "stand"),
        ((1, 2, 4), 4, "hit stand", "hit"),
        ((10, 4, 6), 1, "hit stand", "stand"),
        ((2, 2), 5, "hit stand double", "hit"),
        ((8, 8), 6, "hit stand", "stand"),
        ((1, 1), 9, "hit stand double", "hit"),
        ((1, 1), 9, "stand split", "split"),
        ((1, 4), 9, "stand", "stand"),
        ((1, 10), 1, "insure decline", "decline"),
    ],
)
def test_the_book_move_is_the_rows_best_legal_one(hand, upcard, legal, expected):
    assert build_book(VEGAS.rules).move(hand, upcard, moves(legal)) == expected


@pytest.mark.parametrize("table", [CLASSIC, VEGAS], ids=lambda table: table.slug)
def test_the_book_has_a_legal_move_for_every_hand(table):
    book = build_book(table.rules)
    for size in (2, 3, 4):
        for hand in combinations_with_replacement(range(1, 11), size):
            for hands in range(1, table.rules.max_hands + 1):
                if legal := table.rules.moves_for(hand, hands):
                    assert book.move(hand, 6, legal) in legal
                    assert Cell.parse(cell_of(hand, 6).key) == cell_of(hand, 6)


def test_the_cut_card_does_not_make_another_book():
    assert build_book(with_rules(VEGAS, reshuffle_at="1/2").rules) is build_book(VEGAS.rules)


def test_only_so_many_books_are_kept_in_memory():
    assert books._build_book.cache_info().maxsize == books.BOOKS_KEPT


def test_a_book_survives_a_store_that_reorders_keys():
    book = build_book(DOWNTOWN.rules)
    loaded = Book.from_dict(json.loads(json.dumps(book.to_dict(), sort_keys=True)))
    assert loaded == book
    assert json.dumps(list(loaded.cells.items())) == json.dumps(list(book.cells.items()))


def test_the_stored_format_is_pinned():
    stored = build_book(CLASSIC.rules).to_dict()
    assert (stored.keys(), stored["format"]) == ({"format", "edge", "cells"}, 1)
    assert len(stored["cells"]) == 330
    assert stored["cells"]["pair-1-10"].keys() == {"hit", "stand"}
    with pytest.raises(Malformed, match="format 2"):
        Book.from_dict(stored | {"format": 2})


@pytest.mark.parametrize(
    ("hand", "key"),
    [
        ((10, 6), "hard-16-10"),
        ((1, 5, 10), "hard-16-10"),
        ((7, 1), "soft-18-10"),
        ((1, 1, 1), "soft-13-10"),
        ((1, 1), "pair-1-10"),
        ((10, 10), "pair-10-10"),
        ((5, 5, 10), "hard-20-10"),
    ],
)
def test_a_hand_reads_its_cell(hand, key):
    assert cell_of(hand, 10).key == key


def test_a_cell_lists_its_two_card_hands():
    assert Cell("hard", 16, 10).hands == [(6, 10), (7, 9)]
    assert Cell("pair", 8, 10).hands == [(8, 8)]


@pytest.mark.parametrize("key", ["", "hard-16", "hard-4-2", "soft-21-2", "pair-8-11", "firm-9-2"])
def test_a_key_that_is_no_cell_is_refused(key):
    with pytest.raises(Malformed, match="not a chart cell"):
        Cell.parse(key)
