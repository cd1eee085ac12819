from collections import Counter
from random import Random

import pytest

from tables.coach import Cell, Position, build_book, running_count
from tables.coach.cells import ROWS
from tables.coach.shoe import require_in_shoe
from tables.drills import question_makers as makers
from tables.drills.questions import CountQuestion, HandQuestion
from tables.engine import CLASSIC, PACK, VEGAS, parse_cards


@pytest.fixture(scope="module")
def book():
    return build_book(VEGAS.rules)


def test_a_one_deck_question_never_shows_a_card_twice():
    position = Position.off_full_shoe(CLASSIC.rules, (2, 2, 2), 2)
    question = makers.hand_question(position, position.moves, Random(1))
    assert sorted(map(str, question.cards)) == ["2C", "2D", "2H", "2S"]
    assert HandQuestion.from_record(question.to_record()) == question


def test_close_calls_and_weak_cells_come_up_more(book):
    close, plain = Cell("hard", 12, 4), Cell("hard", 19, 6)
    weights = makers.chart_weights(book, ROWS, {})
    assert weights[close] > 10 * weights[plain]
    assert makers.chart_weights(book, ROWS, {plain.key: 1})[plain] > weights[close]


def test_a_cell_is_drilled_among_its_neighbours():
    weights = makers.cell_weights(Cell("soft", 20, 1))
    assert {cell.key for cell in weights} == {"soft-19-10", "soft-19-1", "soft-20-10", "soft-20-1"}
    assert max(weights, key=weights.get).key == "soft-20-1"


def test_a_strategy_question_avoids_the_exceptions_to_its_cell(book):
    # Off six decks 10 2 hits against a 4, though the book stands on 12.
    cell, rng = Cell("hard", 12, 4), Random(1)
    hands = {
        frozenset(makers.strategy_question(VEGAS.rules, book, cell, rng).position.hand)
        for _ in range(30)
    }
    assert hands == {frozenset(hand) for hand in [(3, 9), (4, 8), (5, 7)]}


@pytest.mark.parametrize(
    ("cards", "count"), [("2S 3S 7S", (3, 1)), ("KS AS 9S", (-1, -1)), ("KS 8S", (0, 0))]
)
def test_the_count_carries_on_and_the_true_count_rounds_down(cards, count):
    assert CountQuestion(2, parse_cards("5H"), parse_cards(cards)).count() == count


def test_counting_goes_through_one_shoe_and_shuffles_before_its_last_quarter():
    dealt, rng = [], Random(1)
    for _ in range(3):
        dealt = dealt + makers.count_question(1, 13, rng, dealt).cards
    assert Counter(dealt) <= Counter(PACK)
    assert len(dealt) == 39
    assert makers.count_question(1, 13, rng, dealt).earlier == []


@pytest.mark.parametrize("seed", range(6))
def test_the_daily_ten_are_clear_calls_in_depleted_shoes_and_some_overturn_the_book(book, seed):
    questions = makers.daily_questions(VEGAS.rules, book, Random(seed))
    advice = [question.advice(book) for question in questions]
    assert len({question.cell for question in questions}) == 10
    assert 3 <= sum(each.best is not each.book for each in advice) <= 5
    assert len({running_count(question.position.unseen) for question in questions}) > 1
    for each in advice:
        position = each.position
        require_in_shoe(position.rules.decks, (*position.hand, position.upcard), position.unseen)
        assert 78 <= sum(each.position.unseen) <= 156
        second, best = sorted(each.values.values())[-2:]
        assert best - second >= 0.02
