import json
from dataclasses import replace

import pytest

from tables.coach import (
    CountGuide,
    Decision,
    Grade,
    Position,
    advise_on,
    build_book,
    build_guide,
    solve,
)
from tables.coach.crossings import typical_shoe
from tables.engine import CLASSIC, VEGAS, Malformed, Move

from .helpers import position

# From Don Schlesinger's Illustrious 18 and Fab 4.
PUBLISHED = [
    ("insurance", "decline", "insure", 3),
    ("hard-16-10", "hit", "stand", 0),
    ("hard-15-10", "hit", "stand", 4),
    ("hard-16-9", "hit", "stand", 5),
    ("hard-12-3", "hit", "stand", 2),
    ("hard-12-4", "hit", "stand", 0),
    ("hard-12-6", "hit", "stand", -1),
    ("hard-13-2", "hit", "stand", -1),
    ("hard-10-10", "hit", "double", 4),
    ("hard-9-2", "hit", "double", 1),
    ("pair-10-5", "stand", "split", 5),
    ("hard-14-10", "hit", "surrender", 3),
]
# A count of +3 that comes from 2s and 3s, with many 7s, 8s and 9s left: 12 against a 3 should hit.
MISLEADING = "2:10 3:10 T:2"


@pytest.fixture
def guide():
    return build_guide(VEGAS.rules)


def advised(hand, upcard, seen="", legal=None):
    asked = position(VEGAS, hand, upcard, seen=seen)
    return advise_on(asked, build_book(VEGAS.rules), legal, build_guide(VEGAS.rules))


@pytest.mark.parametrize(("key", "below", "above", "published"), PUBLISHED)
def test_vegas_is_within_one_of_the_published_index(guide, key, below, above, published):
    (index,) = [
        it for it in guide.indices if (it.key, it.below, it.at_or_above) == (key, below, above)
    ]
    assert abs(index.index - published) <= 1


def test_the_few_that_matter_come_first(guide):
    assert [index.key for index in guide.indices[:2]] == ["insurance", "hard-16-10"]
    worths = [index.worth for index in guide.indices]
    assert worths == sorted(worths, reverse=True)
    assert sum(worths[:20]) > 0.75 * sum(worths)
    assert all(-6 <= index.index <= 8 for index in guide.indices)


def test_the_solver_agrees_on_either_side_of_each_valuable_index(guide):
    for index in (it for it in guide.indices[:30] if it.cell):
        for count in (index.index - 2, index.index + 2):
            unseen = tuple(map(round, typical_shoe(6, count)))
            asked = Position(VEGAS.rules, index.cell.hands[0], index.cell.upcard, unseen)
            values = solve(asked).values
            assert max(index.moves, key=values.get) is index.move_at(count), (index, count)


def test_a_table_has_indices_only_for_its_own_moves():
    moves = {move for index in build_guide(CLASSIC.rules).indices for move in index.moves}
    assert moves == {Move.HIT, Move.STAND}


def test_a_guide_survives_json(guide):
    stored = json.loads(json.dumps(guide.to_dict()))
    assert CountGuide.from_dict(stored) == guide
    with pytest.raises(Malformed, match="format 2"):
        CountGuide.from_dict(stored | {"format": 2})


def test_following_an_index_is_good_even_where_the_exact_cards_favour_the_book():
    advice = advised("T 2", "3", MISLEADING)
    decision, unaided = (it.grade(Move.STAND) for it in (advice, replace(advice, guide=None)))
    assert (decision.grade, decision.is_error, decision.cost) == (Grade.GOOD, False, 0)
    assert unaided.is_error
    assert decision.skill == unaided.skill < 0
    assert decision.index_note == "Stand at +2 or more. The true count was +3."
    assert "follows its index" in decision.comment(1000)
    assert (
        Decision.from_record(VEGAS.rules, json.loads(json.dumps(decision.to_record()))) == decision
    )


def test_the_same_move_below_its_index_is_an_error_that_names_the_index():
    decision = advised("T 2", "3").grade(Move.STAND)
    assert decision.is_error
    assert decision.index_note == "Stand at +2 or more. The true count was 0."


def test_plain_book_play_has_no_index():
    assert "index" not in advised("T 2", "3").grade(Move.HIT).to_record()


def test_book_play_is_told_of_an_index_that_it_missed():
    decision = advised("T 2", "3", "4:12 5:12").grade(Move.HIT)
    assert (decision.grade, decision.follows_index) == (Grade.GOOD, False)
    assert decision.index.rule == "Stand at +2 or more."


def test_the_index_for_longer_hands_does_not_excuse_passing_up_a_surrender():
    seen = "2:10 3:10"
    assert advised("T 6", "T", seen).grade(Move.STAND).is_error
    assert advised("T 2 4", "T", seen).grade(Move.STAND).follows_index


def test_an_index_for_a_move_that_is_not_open_does_not_apply():
    assert advised("5 4", "2", "4:12 5:12").index.rule == "Double at +1 or more."
    assert advised("2 3 4", "2", "4:12 5:12").index is None


def test_insuring_at_its_index_is_good_even_with_too_few_tens_left():
    decision = advised("T 9", "A", "2:10 3:10", [Move.INSURE, Move.DECLINE]).grade(Move.INSURE)
    assert decision.skill < 0
    assert (decision.grade, decision.index.rule) == (Grade.GOOD, "Insure at +3 or more.")
