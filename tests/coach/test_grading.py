import json

import pytest

from tables.coach import Advice, Decision, Grade, worst_grade
from tables.engine import CLASSIC, VEGAS, Move

from .helpers import advice, position

SIXTEEN = position(VEGAS, "T 6", "7")


def standing(stand, *, surrender=-0.5, approximate=False):
    """Stand with this value, where the book's hit is worth -0.4."""
    values = {Move.HIT: -0.4, Move.STAND: stand, Move.SURRENDER: surrender}
    return Advice(SIXTEEN, values, Move.HIT, None, approximate).grade(Move.STAND)


@pytest.mark.parametrize(
    ("value", "grade"),
    [
        (-0.3, Grade.BEST),
        (-0.4 - 1e-10, Grade.BEST),
        (-0.4 - 1e-8, Grade.INACCURACY),
        (-0.4199, Grade.INACCURACY),
        (-0.42, Grade.MISTAKE),
        (-0.4999, Grade.MISTAKE),
        (-0.5, Grade.BLUNDER),
    ],
)
def test_the_grade_follows_the_cost(value, grade):
    decision = standing(value)
    assert decision.grade is grade
    assert decision.is_error == (grade is not Grade.BEST)
    assert decision.cost == pytest.approx(-0.4 - value if decision.is_error else 0)


def test_beating_the_book_without_being_best_is_good():
    decision = standing(-0.3, surrender=-0.2)
    assert (decision.grade, decision.best, decision.is_deviation) == ("good", "surrender", True)


def test_a_tie_with_the_book_scores_exactly_zero_and_the_book_stays_best():
    decision = standing(-0.4 + 1e-10)
    assert (decision.skill, decision.best, decision.comment(1000)) == (0, Move.HIT, "")


def test_book_play_is_never_an_error_even_when_the_shoe_overturns_it():
    decision = advice(CLASSIC, "T 6", "T", seen="2 3 4 4 5 5 5").grade(Move.HIT)
    assert (decision.book, decision.best, decision.grade) == (Move.HIT, Move.STAND, Grade.GOOD)
    assert (decision.skill, decision.is_error, decision.comment(1000)) == (0, False, "")


def test_an_approximate_decision_is_not_graded():
    decision = standing(-0.9, approximate=True)
    assert (decision.grade, decision.skill, decision.cost) == (None, 0, 0)
    assert (decision.is_error, decision.is_deviation, decision.comment(1000)) == (False, False, "")


@pytest.mark.parametrize(
    ("value", "comment"),
    [
        (-0.461, "Standing on 16 against a 7 cost $0.61 on average. The book says hit."),
        (
            -0.4004,
            "Standing on 16 against a 7 cost less than a cent on average. The book says hit.",
        ),
        (-0.3, "Well spotted. Standing on 16 against a 7 gained $1 on average. The book says hit."),
    ],
)
def test_a_comment_prices_the_decision_on_this_bet(value, comment):
    assert standing(value).comment(1000) == comment


def test_a_losing_insurance_bet_is_an_error():
    decision = advice(VEGAS, "A K", "A", legal=[Move.INSURE, Move.DECLINE]).grade(Move.INSURE)
    assert decision.comment(1000) == (
        "Insuring blackjack against an ace cost $0.39 on average. The book says no insurance."
    )


@pytest.mark.parametrize("approximate", [False, True])
def test_a_decision_survives_json(approximate):
    decision = standing(-0.461, approximate=approximate)
    stored = json.dumps(decision.to_record(), sort_keys=True)
    assert Decision.from_record(VEGAS.rules, json.loads(stored)) == decision


def test_a_stored_decision_is_loaded_as_it_was_graded():
    record = {
        "hand": [10, 6],
        "upcard": 7,
        "unseen": [24, 24, 24, 24, 24, 23, 23, 24, 24, 95],
        "hands": 1,
        "move": "stand",
        "book": "hit",
        "best": "hit",
        "values": {"hit": 0.5, "stand": 0.25},
        "skill": -0.01,
        "grade": "blunder",
    }
    decision = Decision.from_record(VEGAS.rules, record)
    assert (decision.position, decision.cost, decision.grade) == (SIXTEEN, 0.01, Grade.BLUNDER)
    assert decision.to_record() == record


def test_a_round_gets_its_worst_grade():
    ungraded = standing(-0.9, approximate=True)
    assert worst_grade([standing(-0.3), standing(-0.45), ungraded, standing(-0.41)]) == "mistake"
    assert worst_grade([ungraded]) is None
