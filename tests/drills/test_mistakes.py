import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tables.coach import build_book
from tables.coach.cells import ROWS
from tables.drills.question_makers import chart_weights
from tables.engine import VEGAS, Move
from tables.models import Mistake
from tables.play.services import actions
from tests.drills.helpers import ask, book, hand_of, reply, take, worst
from tests.helpers import client_of, make_player, play_stacked, sit

PAGE = "/train/mistakes/"


def stand_on_16(player):
    return play_stacked(player, "TS TH 6D 7S", "stand")


def is_due(client):
    return "drill" in client.get(PAGE).context


@pytest.fixture
def mistake(alice):
    sit(alice, practice=True)
    stand_on_16(alice)
    return alice.mistakes.get()


def test_with_no_mistakes_the_page_says_what_it_is_for(as_alice):
    assert "No mistakes to practise" in as_alice.get(PAGE).text


def test_the_very_position_comes_back(as_alice, mistake):
    assert hand_of(ask(as_alice, "mistakes")).position == mistake.to_decision().position


def test_it_comes_back_at_growing_intervals_until_right_three_times(as_alice, mistake, clock):
    for days in (1, 3):
        take(as_alice, "mistakes", book)
        clock.wait(days=days, seconds=-1)
        assert not is_due(as_alice)
        clock.wait(seconds=1)
    assert "Learned" in take(as_alice, "mistakes", book).text
    clock.wait(days=100)
    assert not is_due(as_alice)
    assert as_alice.get("/train/").context["learned"] == 1


def test_a_wrong_answer_starts_it_over(as_alice, mistake, clock):
    take(as_alice, "mistakes", book)
    clock.wait(days=1)
    assert "0 of 3 right" in take(as_alice, "mistakes", worst).text
    assert not is_due(as_alice)
    clock.wait(minutes=5)
    assert is_due(as_alice)


def test_trying_again_early_is_only_practice(as_alice, mistake):
    assert "1 of 3 right" in take(as_alice, "mistakes", book, times=3, mistake=mistake.pk).text


def test_repeats_of_one_error_are_asked_once(as_alice, alice, mistake):
    play_stacked(alice, "9S TH 7D 7S", "stand")
    assert as_alice.get("/train/").context["due"] == 1
    assert hand_of(take(as_alice, "mistakes", book).context["drill"]).position.hand == (9, 7)
    assert not is_due(as_alice)
    assert alice.mistakes.count() == 2


def test_repeating_it_at_the_table_starts_it_over(as_alice, alice, mistake):
    take(as_alice, "mistakes", book)
    stand_on_16(alice)
    assert "0 of 3 right" in as_alice.get(PAGE).text


def test_an_error_in_another_drill_joins_the_queue(as_alice):
    missed = hand_of(take(as_alice, "strategy", worst).context["drill"])
    assert hand_of(ask(as_alice, "mistakes")).position == missed.position


def test_a_ranked_mistake_waits_for_its_shoe_to_retire(as_alice, alice):
    sit(alice)
    seat = stand_on_16(alice)
    for page in (PAGE, f"{PAGE}?mistake={alice.mistakes.get().pk}"):
        text = as_alice.get(page).text
        assert "after the next shuffle" in text
        assert "Unseen cards" not in text
        assert "No mistakes" not in text
    actions.shuffle(seat)
    assert "Unseen cards" in as_alice.get(PAGE).text


def test_insurance_is_asked_as_insurance_even_on_a_blackjack(as_alice, alice):
    sit(alice, practice=True)
    play_stacked(alice, "AS 9H KD AH", "insure")
    drill = ask(as_alice, "mistakes")
    assert hand_of(drill).moves == [Move.INSURE, Move.DECLINE]
    assert "The book says no insurance." in reply(as_alice, drill, move="decline").text


def test_the_book_and_a_move_that_beats_it_are_both_right(as_alice, alice):
    sit(alice, practice=True)
    play_stacked(alice, "TS TH 2D 4S 9C 9D", "double")
    again = {"mistake": alice.mistakes.get().pk}
    for move, verdict in [("stand", "Right"), ("hit", "Well spotted")]:
        response = reply(as_alice, ask(as_alice, "mistakes", **again), move=move)
        assert response.context["scene"].verdict[:2] == ("right", verdict)


def test_only_my_own_mistakes_can_be_tried_again(mistake):
    stranger = client_of(make_player("Bob"))
    for asked in (mistake.pk, "9" * 400, "-1", "x", "²"):
        response = stranger.get(PAGE, {"mistake": asked})
        assert response.status_code == 404
        assert "You have no mistake with that number." in response.text


@pytest.mark.parametrize("page", ["/train/", PAGE, "/train/strategy/"])
@pytest.mark.parametrize("choose", [book, None], ids=["none due", "due"])
def test_a_hundred_mistakes_take_no_more_queries_than_one(as_alice, mistake, page, choose):
    def queries():
        as_alice.get(page)
        with CaptureQueriesContext(connection) as made:
            as_alice.get(page)
        return len(made)

    if choose:
        take(as_alice, "mistakes", choose)
    with_one, fields = queries(), Mistake.objects.values().get() | {"id": None}
    cells = list(chart_weights(build_book(VEGAS.rules), ROWS, {}))[:100]
    Mistake.objects.bulk_create(Mistake(**fields | {"cell": cell.key}) for cell in cells)
    assert queries() == with_one
