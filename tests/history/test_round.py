import re
from html import escape

import pytest
from django.test import Client
from django.urls import reverse

from tables.engine import VEGAS
from tables.history.display.ledger import ledger_of
from tables.history.display.steps import replay_frames
from tables.play.services import actions
from tables.strategy.links import calculator_url
from tests.helpers import play_stacked, sit, words
from tests.history.helpers import run_out_a_shoe


@pytest.fixture
def played(alice):
    sit(alice)
    return lambda *script, **bet: play_stacked(alice, *script, **bet).round_row


def story(row):
    return [
        (frame.caption, frame.graded_move and frame.graded_move.decision.move)
        for frame in replay_frames(row, calculator=False)
    ]


def share(client, row):
    client.post(reverse("share", args=[row.pk]))
    return client.get(row.get_absolute_url()).context["link"]


def test_a_round_stops_at_each_decision_and_each_of_the_dealers_cards(played):
    assert story(played("TS 9D 2H 7C 5S 8H", "hit", "stand")) == [
        ("You are dealt 12, and the dealer shows the 7 of clubs. You hit.", "hit"),
        ("You get the 5 of spades for 17. You stand.", "stand"),
        ("The dealer turns over the 9 of diamonds: 16.", None),
        ("The dealer draws the 8 of hearts for 24.", None),
    ]


def test_a_dealer_with_no_hole_card_draws_a_second(alice):
    sit(alice, "europe")
    assert story(play_stacked(alice, "TS 7C 2H 5S 9D 8H", "hit", "stand").round_row) == [
        ("You are dealt 12, and the dealer shows the 7 of clubs. You hit.", "hit"),
        ("You get the 5 of spades for 17. You stand.", "stand"),
        ("The dealer draws the 9 of diamonds for 16.", None),
        ("The dealer draws the 8 of hearts for 24.", None),
    ]
    bust = play_stacked(alice, "TS 7C 6H KS", "hit").round_row
    assert story(bust)[1:] == [("You get the king of spades for 26.", None)]


@pytest.mark.parametrize("page", ["session", "profile", "history"])
def test_a_link_to_an_error_opens_on_the_error(as_alice, played, page):
    row = played("2S 7D 3H AC 4S 5H 9C", "decline", "hit", "stand")
    address = row.session.get_absolute_url() if page == "session" else reverse(page)
    (link,) = set(
        re.findall(rf'href="({row.get_absolute_url()}[^"]*)"', as_alice.get(address).text)
    )
    frame = as_alice.get(link).context["frame"]
    assert frame.caption == "You get the 4 of spades for 9. You stand."
    assert frame.graded_move.decision.is_error


def test_split_hands_are_told_apart(played):
    captions = [caption for caption, _ in story(played("AS TD AH 7C 9S KH", "split"))]
    assert captions[1] == (
        "Hand 1 gets the 9 of spades for soft 20. Hand 2 gets the king of hearts for soft 21."
    )


def test_a_round_with_no_decision_still_has_its_deal_and_its_result(as_alice, played):
    response = as_alice.get(played("AS 9D KS 7C").get_absolute_url())
    assert len(response.context["frames"]) == 2
    assert "nothing to decide" in response.text


def test_a_refill_is_told_and_the_moves_after_it_are_not_graded(as_alice, alice):
    text = words(as_alice.get(run_out_a_shoe(alice).round_row.get_absolute_url()))
    assert "The shoe runs out, and the discards are shuffled in." in text
    assert "Not graded" in text


def test_each_step_lays_out_the_cards_so_far_and_a_bad_step_gives_the_result(as_alice, played):
    address = played("TS 9D 2H 7C 5S 8H", "hit", "stand").get_absolute_url()

    def cards(step):
        return re.findall(r"cards\.svg#(\w+)", as_alice.get(address, {"step": step}).text)

    assert cards(1) == ["back", "7C", "TS", "2H"]
    assert cards(3) == ["9D", "7C", "TS", "2H", "5S"]
    assert cards(0) == cards("9" * 50) == cards("x") == ["9D", "7C", "8H", "TS", "2H", "5S"]


def test_a_decision_shows_its_values_grade_and_cost(as_alice, played):
    text = words(as_alice.get(played("TH 9D 6H 7D 4S", "stand").get_absolute_url()))
    assert "16 against a 7 Mistake Hit best book −$4.09 Stand played −$4.76" in text
    assert "Standing on 16 against a 7 cost $0.68 on average. The book says hit." in text


def test_the_ledger_accounts_for_every_cent(as_alice, played):
    moves = ("insure", "split", "double", "stand")
    row = played("8S 7D 8H AC 3S KS 9H", *moves, bet=25)
    assert [(e.wager, e.staked, e.returned) for e in ledger_of(row.to_round(), VEGAS.rules)] == [
        ("Hand 1, doubled from $25", 5000, 10_000),
        ("Hand 2", 2500, 0),
        ("Insurance", 1250, 0),
    ]
    text = words(as_alice.get(row.get_absolute_url()))
    assert "In all $87.50 $100 +$12.50" in text
    assert "$1,000 before the bet, and $1,012.50 after" in text


@pytest.mark.parametrize("practice", [False, True])
def test_the_calculator_link_waits_for_a_ranked_shoe_to_retire(as_alice, alice, practice):
    sit(alice, practice=practice)
    seat = play_stacked(alice, "TH 9D 6H 7D 4S", "stand")
    address = seat.round_row.get_absolute_url()
    link = escape(calculator_url(seat.round_row.to_decisions()[0].position))
    assert ("/odds/?" in as_alice.get(address).text) == practice
    actions.shuffle(seat)
    assert link in as_alice.get(address).text


def test_an_open_round_can_be_neither_seen_nor_shared(as_alice, played):
    settled, row = played("AS 9D KS 7C"), played("TH 9H 6H 7D")
    assert as_alice.get(row.get_absolute_url()).status_code == 404
    assert as_alice.post(reverse("share", args=[row.pk])).status_code == 404
    assert "Next round" not in as_alice.get(settled.get_absolute_url()).text


def test_a_link_works_until_it_is_withdrawn_and_never_again(as_alice, played):
    row = played("AS 9D KS 7C")
    assert "link" not in as_alice.get(reverse("share", args=[row.pk]), follow=True).context
    link = share(as_alice, row)
    assert share(as_alice, row) == link
    response = Client().get(link)
    assert "Blackjack pays 3:2" in response.text
    assert "no-store" in response["Cache-Control"]

    as_alice.post(reverse("withdraw", args=[row.pk]))
    assert Client().get(link).status_code == 404
    assert share(as_alice, row) != link
    assert Client().get(link).status_code == 404


def test_a_shared_round_reveals_nothing_else_of_its_owner(as_alice, alice):
    sit(alice, practice=True)
    play_stacked(alice, "AS 9D KS 7C", bet=222)
    seat = play_stacked(alice, "TH 9H 6H 7D 4S", "stand")
    shoe = seat.shoe
    actions.cash_out(seat)
    page = Client().get(share(as_alice, seat.round_row)).text.replace("/static/history/", "")
    assert "Standing on 16 against a 7" in page
    private = ("Alice", "1,333", "1,323", "Round 2", "/history/", "/odds/?", "Practice")
    for secret in (*private, shoe.commitment, shoe.server_seed, shoe.client_seed):
        assert secret not in page
