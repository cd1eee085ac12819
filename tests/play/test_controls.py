"""What the table offers in each phase, and the presses that change only the page."""

import re
from dataclasses import replace

import pytest

from tables.engine import VEGAS, Stakes, dollars
from tables.models import Round
from tables.play.services.seats import seat_of
from tests.engine.helpers import with_rules
from tests.helpers import HTMX, play_stacked, sit, stack, words
from tests.play.at_the_table import beats, enabled, fields_of


def custom(**rules):
    return replace(with_rules(VEGAS, **rules), slug="custom")


def test_each_phase_has_only_its_own_buttons(alice, as_alice, press):
    def buttons(response):
        return set(re.findall(r'<button[^>]* name="\w+" value="([\w-]+)"', response.text))

    sit(alice)
    stack(alice, "KS 5D 9H AC")
    assert buttons(press("deal", bet="10")) == {"insure", "decline", "hint"}
    moves = {"hit", "stand", "double", "split", "surrender"}
    assert buttons(press("decline")) == moves | {"hint"}
    betting = {"deal", "5", "25", "100", "500", "undo", "double", "clear", "shuffle", "cash-out"}
    assert buttons(press("stand")) == betting


@pytest.mark.parametrize(
    ("presses", "bet"),
    [
        ("25", "25"),
        ("25 25 5", "55"),
        ("5 5", "10"),
        ("double", "10"),
        ("25 double 5", "55"),
        ("25 100 undo", "25"),
        ("25 undo 100", "100"),
        ("undo", ""),
        ("500 500 double", "500"),
        ("7", "5"),
    ],
)
def test_without_javascript_chips_add_up_and_keep_a_typed_seed(alice, as_alice, presses, bet):
    revision = sit(alice).revision
    form = fields_of(as_alice.get("/table/")) | {"client_seed": ["my own"]}
    for chip in presses.split():
        form = fields_of(as_alice.post("/table/", form | {"chip": chip}))
    assert (form["bet"], form["client_seed"]) == ([bet], ["my own"])
    assert seat_of(alice).revision == revision


def test_a_chip_adds_to_a_typed_bet(alice, as_alice):
    sit(alice)
    form = fields_of(as_alice.get("/table/")) | {"bet": "$12", "chip": "25"}
    assert fields_of(as_alice.post("/table/", form))["bet"] == ["37"]


def test_a_link_cannot_choose_the_players_seed(alice, as_alice):
    sit(alice)
    assert "planted" not in fields_of(as_alice.get("/table/?client_seed=planted"))["client_seed"]


def test_a_refused_seed_opens_the_proof(alice, press):
    sit(alice)
    assert 'id="proof" open' in press("deal", bet="5", client_seed="é").text
    assert 'id="proof" open' not in press("deal", bet="4").text


def test_a_move_that_this_hand_may_not_make_says_why(alice, as_alice):
    sit(alice, replace(VEGAS, slug="custom", stakes=Stakes(dollars(30))))
    revision = play_stacked(alice, "6S 9D 5H 7C", bet=25).revision
    answer = as_alice.post("/table/", {"revision": revision, "why": "double"})
    assert "You need another $25 to double." in words(answer)
    assert enabled(answer) == {"hit", "stand", "surrender"}
    assert seat_of(alice).revision == revision


@pytest.mark.parametrize("headers", [HTMX, {}], ids=["htmx", "plain"])
def test_the_peek_is_told_and_lost_insurance_is_gone_by_the_next_move(
    alice, as_alice, press, headers
):
    sit(alice)
    play_stacked(alice, "2S 5D 3H AC 2D")
    peek = press("insure", headers=headers)
    assert "The $5 insurance is lost" in words(peek if headers else as_alice.get("/table/"))
    assert "nsur" not in words(press("hit"))


@pytest.mark.parametrize(
    ("pays", "offer"), [("3:2", "Even money? Win $10"), ("6:5", "Insure for $5?")]
)
def test_insuring_a_blackjack_is_even_money_only_at_3_to_2(alice, press, pays, offer):
    sit(alice, custom(blackjack_pays=pays))
    stack(alice, "AS 5D KH AC")
    asked = press("deal", bet="10")
    assert offer in words(asked)
    assert enabled(asked) == {"insure", "decline"}


@pytest.mark.parametrize(("pays", "label"), [("3:2", "Even money"), ("6:5", "Insure")])
def test_the_coach_and_the_review_name_insurance_as_the_table_does(
    alice, as_alice, press, pays, label
):
    sit(alice, custom(blackjack_pays=pays), practice=True)
    stack(alice, "AS 5D KH AC")
    bar = f'<span class="move">{label}'
    assert bar in press("deal", bet="10").text
    assert bar in press("insure").text
    assert bar in as_alice.get(Round.objects.get().get_absolute_url()).text


def test_with_no_hole_card_the_felt_shows_none(alice, press):
    sit(alice, "europe")
    stack(alice, "KS 9D 9H 8C")
    assert beats(press("deal", bet="10")) == ["KS", "9D", "9H"]
    assert beats(press("stand")) == ["8C"]


def test_casino_rules_read_truly_on_the_felt(alice, as_alice, press):
    sit(alice, custom(charlie=5, blackjack_pays="7:5", reshuffle_at="0"))
    play_stacked(alice, "2S TD 3H 9C 2D 2H 4S", "hit", "hit")
    over = words(press("hit"))
    assert "13 Charlie" in over
    assert "Shuffled for the next round" in over
    assert "cut card" not in over
    lettering = "BLACKJACK PAYS 7 TO 5 Dealer stands on all 17s · 5-card Charlie wins"
    assert lettering in words(as_alice.get("/table/"))


def test_a_tab_left_on_another_table_is_loaded_afresh(alice, as_alice, press):
    old = sit(alice).revision
    press("cash-out")
    current = sit(alice, "downtown").revision
    assert press("deal", bet="10", revision=old)["HX-Refresh"] == "true"
    assert "changed nothing" in words(as_alice.get("/table/"))
    press("shuffle")
    assert "HX-Refresh" not in press("deal", bet="10", revision=current)
    assert not Round.objects.exists()
