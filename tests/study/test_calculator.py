import random
import re
from dataclasses import replace

import pytest

from tables.coach import Position, solve
from tables.engine import DOWNTOWN, HOME1, VEGAS, Rules
from tables.strategy.links import calculator_url
from tests.coach.helpers import position, random_rules
from tests.helpers import words

pytestmark = pytest.mark.django_db


def ask(client, hand="10 6", upcard="10", **more):
    response = client.get("/odds/", {"hand": hand, "upcard": upcard, **more})
    assert response.status_code == 200
    return response


def test_an_empty_calculator_offers_examples_that_all_have_answers(client):
    response = client.get("/odds/?table=downtown")
    assert "errorlist" not in response.text
    verdicts = [
        client.get(link.url).context["advice"].best for link in response.context["examples"]
    ]
    assert verdicts == ["hit", "split", "hit", "stand"]


def test_a_stranger_gets_the_values_the_reason_and_the_dealers_chances(client):
    said = words(ask(client))
    assert "16 against a 10: surrender" in said
    assert "Hit −$5.35 Stand −$5.41 Double −$10.69 Surrender best book −$5.00" in said
    assert "Show in bets Hit −0.535 · Stand −0.541 · Double −1.069 · Surrender −0.500" in said
    assert "Even hitting, the best way to play on, loses 53.5%" in said
    assert "20 36.7% 21 3.8% Bust 23.0%" in said


@pytest.mark.parametrize(
    ("typed", "hand"),
    [("10 6", "T6"), ("T,6", "T6"), ("A♠ 7♥", "A7"), ("a7", "A7"), (" five  Five ", "55")],
)
def test_cards_are_taken_as_people_type_them(client, typed, hand):
    assert ask(client, typed, "q").context["position"] == position(VEGAS, hand, "T")


def test_the_cards_are_drawn_as_typed(client):
    drawn = re.findall(r'class="card"[^>]*aria-label="([^"]+)"', ask(client, "K♦ 6♣", "qh").text)
    assert drawn == ["face-down card", "queen of hearts", "king of diamonds", "6 of clubs"]


def test_cards_seen_can_turn_the_best_move_away_from_the_book(client):
    said = words(ask(client, table="classic", seen="4:3 5:3"))
    assert "Hit book" in said
    assert "Stand best" in said
    assert "43 unseen cards" in said
    assert "Running count +5 True count +6" in said


def test_insurance_is_valued_against_an_ace_where_it_is_offered(client):
    assert "Insure −$0.39 No insurance best book" in words(ask(client, upcard="A"))
    assert "Insure" not in words(ask(client, upcard="A", table="classic"))


def test_a_blackjack_against_an_ace_has_only_insurance_to_decide(client):
    said = words(ask(client, "k a", "a"))
    assert "No insurance best" in said
    assert "Stand" not in said


@pytest.mark.parametrize(
    ("table", "hand", "verdict"),
    [
        ("vegas", "k a", "It pays 3:2, unless the dealer has one too."),
        ("classic", "k a", "It pays 3:2, unless the dealer reaches 21."),
        ("vegas", "777", "A hand of 21 stands by itself"),
    ],
)
def test_a_hand_of_21_is_told_that_it_needs_no_move(client, table, hand, verdict):
    assert verdict in words(ask(client, hand, table=table))


def test_a_nearly_empty_shoe_is_marked_approximate(client):
    seen = "A:4 2:2 3:4 4:4 5:4 6:3 7:4 8:4 9:4 T:14"
    assert "figures are approximate" in words(ask(client, table="classic", seen=seen))
    assert "approximate" not in words(ask(client, table="classic"))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"hand": ""}, "Name your cards"),
        ({"upcard": ""}, "Name the dealer’s face-up card"),
        ({"hand": "K"}, "at least two cards"),
        ({"hand": "16"}, '"16" is a total, not a card'),
        ({"hand": "K Q 5"}, "25 is bust"),
        ({"hand": "2:400"}, "6 decks hold only 24 cards of rank 2"),
        ({"upcard": "5 6"}, "one card, not 2"),
        ({"seen": "6:4", "table": "home1"}, "One deck holds only 4 cards of rank 6"),
        ({"seen": "9" * 3000}, "more cards than any shoe"),
        ({"hands": "9" * 500}, "4 hands at most"),
        ({"hands": 2, "table": "classic"}, "no splitting"),
        ({"hands": 2, "hand": "A 2 3"}, "Split aces take one card"),
        ({"hand": "a seven"}, "That reads as a 7."),
        ({"surrender": "maybe"}, "surrender must be true or false"),
        ({"table": "reno"}, 'no table called "reno"'),
        ({"no_hole_card": "on"}, "no hole card cannot peek"),
    ],
)
def test_an_impossible_question_names_the_cause(client, change, message):
    response = ask(client, **change)
    assert message in words(response)
    assert "position" not in response.context


def test_what_was_typed_stays_text(client):
    assert "<i>" not in ask(client, "<i>", '"><i>', seen="<i>", table="<i>", hands="<i>").text


def test_another_tables_tab_keeps_the_question(client):
    tabs = {tab.text: tab.url for tab in ask(client, "8 3", seen="8", hands=2).context["tabs"]}
    asked = client.get(tabs[HOME1.name]).context["position"]
    assert asked == position(HOME1, "8 3", "T", seen="8", hands=2)


@pytest.mark.parametrize("seed", range(4))
def test_a_link_opens_that_very_position_under_any_rules(client, seed):
    chance = random.Random(seed)
    rules = random_rules(chance)
    seen = chance.sample([2, 3, 4, 6, 7, 9, 10, 10] * 4 * rules.decks, 25 * rules.decks)
    linked = Position.off_full_shoe(rules, (5, 1), 8, seen, chance.randint(1, rules.max_hands))
    answer = client.get(calculator_url(linked)).context
    assert answer["position"] == linked
    assert answer["advice"].values == solve(linked).values


def test_a_link_into_a_deep_shoe_stays_short():
    deep = Position(Rules(decks=8), (10, 6), 1, (9,) * 10)
    assert calculator_url(deep).endswith(
        "&seen=A:22+2:23+3:23+4:23+5:23+6:22+7:23+8:23+9:23+10:118"
    )
    assert calculator_url(position(VEGAS, "T 6", "A")) == "/odds/?table=vegas&hand=10+6&upcard=A"


def test_an_answer_takes_only_a_few_queries(client, django_assert_max_num_queries):
    ask(client, seen="2:20 3:20 T:60")  # starts the counter, and has the edge worked out
    with django_assert_max_num_queries(9):  # the rate limit, and the edge
        ask(client, seen="2:20 3:20 T:60")


def test_the_answer_says_back_the_cards_and_the_rules(client):
    said = words(ask(client, "a king and a 6", "an 8", seen="24 10s, three 5s"))
    assert "You hold a 6 and a 10 against an 8. Also seen: three 5s and 24 10s. Six decks." in said


@pytest.mark.parametrize("word", ["0", "off", "no", "False", ""])
def test_a_rule_can_be_turned_off_in_the_address(client, word):
    for table in ("custom", "downtown"):
        asked = ask(client, table=table, dealer_hits_soft_17=word).context["position"]
        assert not asked.rules.dealer_hits_soft_17


def test_a_rule_in_the_address_changes_the_named_table(client):
    assert ask(client, decks=1).context["position"].rules == Rules(decks=1)
    asked = ask(client, table="downtown", surrender="yes").context["position"]
    assert asked.rules.for_odds() == replace(DOWNTOWN.rules, surrender=True).for_odds()


def test_in_a_custom_link_a_switch_that_is_left_out_is_off(client):
    rules = ask(client, table="custom", decks=2, dealer_peeks="on").context["position"].rules
    assert rules == Rules(decks=2, double_after_split=False, surrender=False, insurance=False)


def test_a_parameter_that_means_nothing_is_named(client):
    assert "left out: deck " in words(ask(client, deck=1, utm_source="mail", fbclid="x"))
    assert "left out" not in words(ask(client, decks=1, seen="", hands=1))


def test_a_tab_takes_along_the_cards_just_typed(client):
    typed = {"table": "custom", "decks": 3, "hand": "two 8s", "upcard": "6", "tab": "downtown"}
    assert client.get("/odds/", typed).url == "/odds/?table=downtown&hand=two+8s&upcard=6"


def test_cards_seen_give_the_exact_edge_with_or_without_a_hand(client):
    seen = "A:3 2:6 3:8 4:3 5:13 7:10 8:4 9:3"  # with the cards below, the first reference shoe
    alone = words(ask(client, "", "", seen=f"{seen} 6:6 T:25"))
    assert "Your edge on the next round: +1.55%" in alone
    assert "Off a full shoe it is −0.33%" in alone
    assert "Your edge +1.55%" in words(ask(client, "T 6", "T", seen=f"{seen} 6:5 T:23"))


def test_a_shoe_with_no_round_left_in_it_is_refused(client):
    seen = "A:4 2:4 3:4 4:4 5:4 6:4 7:4 8:4 9:4 T:13"
    assert "too few cards" in words(ask(client, "", "", table="classic", seen=seen))


def test_a_deviation_is_explained_by_its_index(client):
    said = words(ask(client, "10 2", "3", seen="4:12 5:12"))
    assert "Stand at +2 or more. The true count is +4." in said


def test_a_charlie_is_told_that_it_needs_no_move(client):
    assert "5 cards is a Charlie" in words(ask(client, "2 2 3 3 4", charlie=5))


@pytest.mark.parametrize(
    ("hand", "upcard", "read"),
    [
        ("K 6.", "a 10", "a 6 and a 10 against a 10"),
        ("pair 8s", "a 6", "two 8s against a 6"),
        ("a king and a 6.", "a 7 of hearts.", "a 6 and a 10 against a 7"),
        ("a 7", "a", "an ace and a 7 against an ace"),
        ("9 7", "a king?", "a 7 and a 9 against a 10"),
    ],
)
def test_cards_are_read_as_people_say_them(client, hand, upcard, read):
    assert f"You hold {read}." in client.get("/odds/", {"hand": hand, "upcard": upcard}).text
