from random import Random

import pytest

from tables.drills.forms import TrayForm
from tables.drills.kinds.tray import judge
from tables.drills.question_makers import tray_question
from tables.drills.questions import TrayQuestion
from tests.drills.helpers import ask, best, reply, take

# 143 cards are left, which is 2.75 decks, so the true count is +2.
SIX_DECKS = TrayQuestion(decks=6, dealt=169, running=8)


@pytest.mark.parametrize(
    ("left", "true", "headline"),
    [
        (2.75, 2, "Both right"),
        (3, 2, "Both right"),
        (2.5, 3, "Both right"),
        (2.5, 2, "Both right"),
        (3.25, 2, "Both right"),
        (3, 3, "Good eye, but not +3"),
        (3.5, 2, "You said 3.5 decks"),
        (2, 4, "You said 2 decks"),
    ],
)
def test_the_decks_must_be_close_and_the_true_count_must_follow(left, true, headline):
    assert judge(SIX_DECKS, left, true).headline == headline


def test_a_negative_count_is_rounded_down():
    question = TrayQuestion(decks=6, dealt=104, running=-2)
    assert [judge(question, 4, true).tone for true in (-1, 0)] == ["right", "wrong"]


def test_two_decks_are_judged_to_a_quarter():
    question = TrayQuestion(decks=2, dealt=52, running=5)
    assert judge(question, 1.25, 4).tone == "right"
    assert judge(question, 1.5, 3).tone == "wrong"


def test_the_pile_is_as_high_as_the_share_dealt_and_the_page_gives_no_figure(as_alice):
    page = as_alice.get("/train/tray/?decks=4")
    scene, dealt = page.context["scene"], page.context["drill"].question["dealt"]
    assert scene.discards / scene.deck == pytest.approx(dealt / 52, abs=0.01)
    assert f"{208 - dealt} cards" not in page.text
    assert 'class="mark"' not in page.text


def test_answers_are_scored_and_the_decks_are_remembered(as_alice):
    assert "Both right" in take(as_alice, "tray", best, decks=8).text
    drill = reply(as_alice, ask(as_alice, "tray"), left="0.5", true="0").context["drill"]
    assert (drill.question["decks"], drill.answered, drill.right) == (8, 2, 1)


def test_questions_stop_at_the_cut_card_and_have_a_count_to_divide():
    questions = [tray_question(2, Random(seed)) for seed in range(50)]
    assert all(26 <= each.unseen <= 91 and abs(each.running) >= 2 for each in questions)


@pytest.mark.parametrize(
    "typed", ["2.5", "2,5", " 2½", "2 ½", "2 1/2", "2.50 Decks", "\uff12.\uff15"]
)
def test_decks_are_read_as_people_type_them(typed):
    form = TrayForm({"left": typed, "true": "1"})
    assert form.is_valid()
    assert form.cleaned_data["left"] == 2.5


@pytest.mark.parametrize("typed", ["0", "-2", "9", "130", "21/2", "1/0", "nan", "two", "deck", "."])
def test_what_is_no_number_of_decks_is_explained_and_not_counted(as_alice, typed):
    drill = ask(as_alice, "tray")
    assert "is not a number of decks" in reply(as_alice, drill, left=typed, true="1").text
    assert ask(as_alice, "tray").ticket == drill.ticket
