import pytest

from tables.drills.forms import CountForm
from tests.drills.helpers import ask, best, cards_of, reply, take


def hi_lo(cards):
    return sum((card.rank in "23456") - (card.rank in "TJQKA") for card in cards)


def test_both_counts_must_be_right(as_alice):
    drill = ask(as_alice, "counting", decks=1, cards=26, counts="both")
    running = hi_lo(cards_of(drill).cards)
    assert "Both right" in reply(as_alice, drill, running=running, true=2 * running).text

    drill = ask(as_alice, "counting")
    running = hi_lo(cards_of(drill).cards)
    response = reply(as_alice, drill, running=running, true=2 * running + 1)
    assert "You said" in response.text
    assert (response.context["drill"].answered, response.context["drill"].right) == (2, 1)


def test_a_beginner_is_asked_for_the_running_count_alone(as_alice):
    page = as_alice.get("/train/counting/")
    drill = page.context["drill"]
    assert list(page.context["counts"].fields) == ["running"]
    verdict = reply(as_alice, drill, running=hi_lo(cards_of(drill).cards)).context["scene"].verdict
    assert verdict[:2] == ("right", "Right")


def test_a_drill_stored_with_no_counts_option_keeps_its_question_and_asks_for_both(as_alice, alice):
    drill = ask(as_alice, "counting")
    alice.drills.update(options={"decks": 2, "cards": 13, "pace": 60})
    assert ask(as_alice, "counting").ticket == drill.ticket
    assert "Give both counts" in reply(as_alice, drill, running=1).text


def test_the_next_cards_come_from_the_same_shoe_until_the_decks_change(as_alice):
    first = cards_of(take(as_alice, "counting", best, pace=120).context["drill"])
    second = take(as_alice, "counting", best).context["drill"]
    assert cards_of(second).earlier == first.cards
    assert second.answer[0] == hi_lo(first.cards + cards_of(second).cards)
    assert second.options["pace"] == 120
    assert cards_of(ask(as_alice, "counting", decks=6)).earlier == []


@pytest.mark.parametrize(
    ("typed", "count"),
    [("3", 3), (" +3 ", 3), ("−2", -2), ("– 2", -2), ("-0", 0), ("\uff14", 4), ("2.0", 2)],
)
def test_a_count_is_read_as_people_type_it(typed, count):
    form = CountForm({"running": typed, "true": typed})
    assert form.is_valid()
    assert form.cleaned_data == {"running": count, "true": count}


@pytest.mark.parametrize(
    ("typed", "message"),
    [("", "Give both counts"), ("1.5", "is not a count"), ("9" * 5000, "is not a count")],
    ids=["nothing", "a fraction", "a huge number"],
)
def test_what_is_no_count_is_explained_and_not_counted(as_alice, typed, message):
    drill = ask(as_alice, "counting")
    assert message in reply(as_alice, drill, running="1", true=typed).text
    assert ask(as_alice, "counting").ticket == drill.ticket


def test_bad_options_are_explained(as_alice):
    response = as_alice.get("/train/counting/?decks=99999999999999999999")
    assert response.status_code == 400
    assert "Decks must be one of 1, 2, 4, 6, 8." in response.text
