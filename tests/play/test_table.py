import gzip
import re
from dataclasses import replace

import pytest

from tables.engine import VEGAS, Rules, Stakes, Table, dollars
from tables.models import Round, Shoe, load_book
from tables.play.services.seats import seat_of
from tables.strategy import calculations
from tests.helpers import HTMX, play_rounds, play_stacked, sit, stack, words
from tests.play.at_the_table import beats, click, enabled


def test_a_round_is_dealt_played_and_explained(alice, press):
    sit(alice)
    stack(alice, "KS 9D QH 7C 8S")
    dealt = press("deal", bet="10")
    assert enabled(dealt) == {"hit", "stand", "double", "split", "surrender"}
    assert "Bankroll $990" in words(dealt)
    assert "Discarded 0 In play 4 In shoe 308" in words(dealt)
    assert "<html" not in dealt.text

    over = press("stand")
    assert "Dealer drew on 16 and bust with 24. You win $10." in words(over)
    assert "Bankroll $1,010 Hands 1 won · 0 lost · 0 tied" in words(over)
    assert "$5–$500" in words(over)
    assert enabled(over) == {"deal", "shuffle", "cash-out"}
    assert 'name="bet" value="10"' in over.text


def test_only_new_cards_are_animated_in_deal_order(alice, as_alice, press):
    sit(alice)
    stack(alice, "2S 9D 3H 7C 4S 5D")
    assert beats(press("deal", bet="10")) == ["2S", "back", "3H", "7C"]
    assert beats(press("hit")) == ["4S"]
    assert beats(press("stand")) == ["9D", "5D"]
    assert beats(as_alice.get("/table/")) == []


def test_the_live_region_names_the_new_cards(alice, press):
    sit(alice)
    stack(alice, "AS 9D 6H 7C")
    announcement = press("deal", bet="10").text.partition('id="announcer"')[2]
    assert "You: ace of spades, 6 of hearts. Total soft 17. Dealer: 7 of clubs" in announcement


def test_insurance_is_the_only_choice_while_it_is_on_offer(alice, press):
    sit(alice)
    stack(alice, "KS QD 9H AC")
    assert enabled(press("deal", bet="10")) == {"insure", "decline"}
    assert "Insurance pays $10. You break even." in words(press("insure"))


@pytest.mark.parametrize("typed", ["10", " 10 ", "$10", "10.00"])
def test_a_bet_is_read_as_people_type_it(alice, press, typed):
    sit(alice)
    press("deal", bet=typed)
    assert Round.objects.get().bet == dollars(10)


def test_a_thousand_is_a_bet_where_the_limits_allow(alice, press):
    sit(alice, Table("custom", "Custom", Rules(), Stakes(dollars(9000), dollars(5), dollars(5000))))
    press("deal", bet="1,000")
    assert Round.objects.get().bet == dollars(1000)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("", "Enter an amount"),
        ("0", "more than zero"),
        ("-5", "negative"),
        ("7.50", "whole dollars"),
        ("1.000", "ambiguous"),
        ("4", "minimum bet is $5"),
        ("501", "maximum bet is $500"),
        ("9" * 400, "too long"),
        ("ten", "not an amount"),
    ],
)
def test_a_bad_bet_is_named_and_kept_and_deals_nothing(alice, press, typed, cause):
    sit(alice)
    response = press("deal", bet=typed, client_seed="my seed")
    assert cause in words(response)
    assert f'name="bet" value="{typed}"' in response.text
    assert 'value="my seed"' in response.text
    assert "Only typing your own proves anything" in response.text
    assert not Round.objects.exists()
    assert Shoe.objects.get().is_fresh


@pytest.mark.parametrize(
    ("seed", "cause"), [("", "1 to 64"), ("x" * 65, "1 to 64"), ("é", "ASCII")]
)
def test_a_bad_client_seed_deals_nothing(alice, press, seed, cause):
    sit(alice)
    assert cause in words(press("deal", bet="5", client_seed=seed))
    assert not Round.objects.exists()


def test_the_client_seed_is_text_and_counts_only_on_a_fresh_shoe(alice, press):
    sit(alice)
    assert "<b>seed" not in press("deal", bet="5", client_seed="<b>seed").text
    while seat_of(alice).game.in_round:
        press(seat_of(alice).game.legal_moves[-1])
    order = Shoe.objects.get().order
    press("deal", bet="5", client_seed="another")
    assert Round.objects.count() == 2
    assert (Shoe.objects.get().client_seed, Shoe.objects.get().order) == ("<b>seed", order)


@pytest.mark.parametrize(
    ("action", "cause"),
    [
        ("split", "two cards of equal value"),
        ("insure", "not on offer"),
        ("deal", "Finish this hand first"),
        ("shuffle", "Finish this hand first"),
        ("cash-out", "Finish this hand first"),
        ("fold", "is not a move"),
    ],
)
def test_an_illegal_click_changes_nothing(alice, press, action, cause):
    sit(alice)
    before = play_stacked(alice, "KS 9D 6H 7C")
    assert cause in words(press(action, bet="10"))
    after = seat_of(alice)
    assert (after.revision, after.round_row.record) == (before.revision, before.round_row.record)


def test_a_resent_click_applies_once(alice, press):
    sit(alice)
    revision = play_stacked(alice, "2S 9D 3H 7C 2D 2H").revision
    press("hit", revision=revision)
    assert "changed nothing" in words(press("hit", revision=revision))
    assert seat_of(alice).game.round.hand.total == 7


def test_a_tab_left_on_an_earlier_session_changes_nothing(alice, press):
    old = sit(alice).revision
    press("cash-out")
    sit(alice)
    press("deal", bet="10", revision=old)
    assert not Round.objects.exists()


def test_the_same_forms_work_without_javascript(alice, as_alice, press):
    sit(alice)
    page = as_alice.get("/table/?bet=25")
    assert 'name="bet" value="25"' in page.text
    assert "Only typing your own proves anything" in page.text
    stack(alice, "KS 9D 6H 7C")
    assert press("deal", headers={}, bet="25").url == "/table/"
    assert "hit" in enabled(as_alice.get("/table/"))


def test_an_expired_login_goes_to_the_login_page_and_back(client, db):
    response = client.post(
        "/table/", {"action": "hit"}, headers=HTMX | {"HX-Current-URL": "http://testserver/table/"}
    )
    assert response["HX-Redirect"] == "/login/?next=/table/"


def test_a_page_address_that_is_no_url_is_ignored(client, db):
    response = client.post("/table/", headers=HTMX | {"HX-Current-URL": "http://["})
    assert response["HX-Redirect"] == "/login/?next=/table/"


def test_a_player_who_never_sat_down_is_sent_to_the_lobby(as_alice):
    assert as_alice.get("/table/").url == "/"


def test_the_commitment_is_shown_before_the_first_deal(alice, as_alice):
    assert sit(alice).shoe.commitment in as_alice.get("/table/").text


def test_the_cut_card_brings_an_announced_shuffle(alice, as_alice):
    seat = sit(alice, "classic")
    first = seat.shoe
    while seat.shoe is first:
        play_rounds(seat, 1)
    page = as_alice.get("/table/")
    assert "The cut card came out" in words(page)
    assert "In shoe 52" in words(page)
    assert seat.shoe.commitment in page.text
    assert first.position >= 35


def test_asking_for_a_shuffle_clears_the_felt(alice, press):
    sit(alice)
    play_stacked(alice, "KS 9D QH 9C", "stand")
    response = press("shuffle")
    assert "The shoe is shuffled. Place your bet" in words(response)
    assert "web/cards.svg" not in response.text


def test_cashing_out_ends_on_a_summary_and_an_invitation(alice, as_alice, press):
    sit(alice)
    play_stacked(alice, "KS 9D QH 9C", "stand")
    assert "You cashed out with $1,010" in words(press("cash-out"))
    assert "Play again" in words(as_alice.get("/table/"))


def test_going_broke_plays_out_the_last_hand_and_leads_to_a_summary(alice, as_alice, press):
    sit(alice, replace(VEGAS, slug="custom", stakes=Stakes(dollars(12))))
    play_stacked(alice, "KS TD 7H 9C")
    last = press("stand")
    assert (beats(last), enabled(last)) == (["TD"], set())
    assert 'class="rail"' in last.text
    assert "Out of chips Summary Play again" in words(last)
    assert "You lose $10. Out of chips" in words(as_alice.get("/table/"))
    assert seat_of(alice) is None


def test_the_remembered_bet_never_exceeds_the_bankroll(alice, press):
    sit(alice, replace(VEGAS, slug="custom", stakes=Stakes(dollars(17) + 50)))
    play_stacked(alice, "KS TD 7H 9C")
    assert 'name="bet" value="7"' in press("stand").text


def test_an_error_gets_one_line_and_book_play_none(alice, press):
    sit(alice)
    play_stacked(alice, "KS TD 6H 7C")
    assert "Standing on 16 against a 7 cost $0.68 on average. The book says hit." in words(
        press("stand")
    )
    play_stacked(alice, "KH TC QH 7D")
    assert "Your play: Best" in words(press("stand"))


def test_the_coach_is_there_in_practice(alice, as_alice):
    sit(alice, practice=True)
    play_stacked(alice, "KS TD 6H 5C")
    text = words(as_alice.get("/table/"))
    assert "Stand best book" in text
    assert "Surrender −$5.00" in text
    assert "A hit busts you" in text
    assert "Running count +1 True count 0" in text


def test_between_rounds_the_coach_shows_the_decision_that_the_review_opens_on(
    alice, press, as_alice
):
    sit(alice, practice=True)
    play_stacked(alice, "2S TD 3H 7C KD", "hit")
    response = press("stand")
    assert "Stand played" in words(response)
    assert "Last round: 15 against a 7." in words(response)
    review = as_alice.get(re.search(r'href="([^"]+)">Review', response.text)[1])
    assert review.context["frame"].graded_move.decision.move == "stand"


def test_book_play_that_was_not_the_best_says_so_gently(alice, press):
    sit(alice, "classic")
    play_stacked(alice, "4S 9D 5H TC 7D 5C", "hit")
    assert "Good You played the book. In this shoe, “Stand” was worth more." in words(press("hit"))


def test_a_ranked_table_is_sent_nothing_of_the_coach(alice, as_alice):
    sit(alice)
    play_stacked(alice, "KS TD 6H 5C")
    response = as_alice.get("/table/")
    assert response.context["state"].coach is None
    assert "Running count" not in response.text


def test_no_move_builds_a_book(alice, press, monkeypatch):
    sit(alice, practice=True)
    play_stacked(alice, "2S TD 3H 5C 2D")
    load_book.cache_clear()
    monkeypatch.delattr(calculations, "build_book")
    assert "best" in words(press("hit"))


@pytest.mark.parametrize(("action", "budget"), [("hit", 8), ("stand", 10)])
def test_a_move_keeps_to_its_query_budget(
    alice, as_alice, django_assert_max_num_queries, action, budget
):
    play_rounds(sit(alice), 2)
    cards = {"hit": "2S TD 3H 5C 2D", "stand": "KS TD QH 5C 4D"}[action]
    form = {"action": action, "revision": play_stacked(alice, cards).revision}
    # Two of them are the savepoint that stands in for the transaction.
    with django_assert_max_num_queries(budget):
        as_alice.post("/table/", form, headers=HTMX)
    assert seat_of(alice).round_row.to_round().moves == [action]


def test_the_fullest_table_is_under_4_kb_compressed(alice, press):
    sit(alice, practice=True)
    play_stacked(alice, "8S 5D 8H 6C 8D 8C 2S 3S 4D TH KD 3H", *["split"] * 3, "hit", "hit")
    press("stand"), press("stand")
    assert len(gzip.compress(press("stand").content, 6)) <= 4096


def test_a_page_that_asks_is_told_whether_it_has_fallen_behind(alice, as_alice):
    sit(alice)
    shown = {"shown": play_stacked(alice, "KS 9D QH 9C").revision}
    assert as_alice.get("/table/", shown, headers=HTMX).status_code == 204
    click(as_alice, alice, "stand")
    assert "You win" in as_alice.get("/table/", shown, headers=HTMX).text
    click(as_alice, alice, "cash-out")
    sit(alice, "classic")
    assert as_alice.get("/table/", shown, headers=HTMX)["HX-Refresh"]
