"""Hint, at a solo table."""

import pytest

from tables.coach import build_book
from tables.coach.hints import hint_for
from tables.engine import VEGAS
from tables.models import Mistake, Round
from tables.play.services.seats import seat_of
from tests.engine.helpers import deal
from tests.helpers import play_stacked, sit, words


@pytest.mark.parametrize(
    ("player", "dealer", "move", "reason"),
    [
        ("2 3", "9 7", "hit", "No card can bust"),
        ("T 6", "9 7", "hit", "16 wins only if the dealer busts, just 26% of the time"),
        ("T 3", "9 6", "stand", "A dealer with a 6 busts 42% of the time"),
        ("T 9", "9 6", "stand", "A hit would bust you 84% of the time"),
        ("A 9", "9 6", "stand", "more likely to hurt"),
        ("6 5", "9 6", "double", "the favourite against a 6"),
        ("8 8", "9 6", "split", "Two hands, each with an 8"),
        ("T 6", "9 T", "surrender", "more than half the bet"),
        ("T 6", "9 A", "decline", "too rarely for insurance"),
        ("T A", "9 A", "decline", "Playing the blackjack out"),
    ],
)
def test_a_hint_is_the_books_move_off_a_full_shoe(player, dealer, move, reason):
    hint = hint_for(deal(VEGAS, player=player, dealer=dealer), build_book(VEGAS.rules))
    assert hint.move == move
    assert reason in hint.reason


def test_only_the_hinted_decision_goes_ungraded_even_after_a_reload(alice, as_alice, press):
    sit(alice)
    play_stacked(alice, "2S 9D 3H 7C 4S 2C")
    assert 'data-hint="hit"' in press("hint").text
    assert "Hit No card can bust" in words(as_alice.get("/table/"))
    assert 'id="hint"' in press("hit").text
    press("stand")
    row = Round.objects.get()
    assert [(it.hinted, it.grade) for it in row.to_decisions()] == [
        (True, None),
        (False, "blunder"),
    ]
    assert (row.graded, row.session.graded) == (1, 1)
    assert "took a hint, so this move is not graded" in words(as_alice.get(row.get_absolute_url()))


def test_going_against_a_hint_is_no_mistake(alice, press):
    sit(alice, "classic")
    play_stacked(alice, "2S 9D 3H 8C")
    press("hint"), press("stand")
    assert (Round.objects.get().skill, Mistake.objects.count()) == (0, 0)


def test_a_hint_needs_the_hand_that_the_page_shows(alice, press):
    old = sit(alice).revision
    assert "no hand in play" in words(press("hint"))
    play_stacked(alice, "2S 9D 3H 8C")
    assert "changed nothing" in words(press("hint", revision=old))
    assert not seat_of(alice).session.has_hint
