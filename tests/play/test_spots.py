"""Several hands and side bets at a solo table, and in the records that it leaves."""

import csv
import gzip
import io
import random
from dataclasses import replace

import pytest

from tables.coach import side_bet_value
from tables.engine import VEGAS, Bet, BlackjackError, SideBet, Stakes, dollars
from tables.engine.verifying import verify
from tables.models import Mistake, Round
from tables.play.services import actions
from tables.play.services.seats import seat_of
from tables.templatetags.blackjack import money
from tests.helpers import HTMX, audit, exported, play_stacked, sit, stack, words
from tests.play.at_the_table import fields_of

PAIRS, THREE = SideBet
# A mixed pair of 8s, 19 and 12, against a 7 with a ten in the hole.
THREE_HANDS = "8S TH TC TD 8H 9H 2C 7D"
BETS = {"bet-left": "20", "pairs-left": "5", "bet": "10", "three": "1", "bet-right": "100"}


@pytest.fixture
def with_side_bets(alice):
    alice.side_bets = "pairs 21+3"
    alice.save()


def with_bankroll(amount):
    return replace(VEGAS, slug="custom", stakes=Stakes(dollars(amount)))


def bets_on(page):
    form = fields_of(page)
    circles = (name for name in form if name.startswith(("bet", "pairs", "three")))
    return {name: form[name][0] for name in circles if form[name][0]}


@pytest.fixture
def played(alice, press, with_side_bets):
    """Three hands that all stand, the first and the last against the book."""
    sit(alice)
    stack(alice, THREE_HANDS)
    press("deal", **BETS)
    press("stand"), press("stand")
    return press("stand")


def test_three_hands_are_paid_and_offered_again(alice, played):
    assert (
        "You lose on 16, win on 19, lose on 12. Side bets win $29. In all you lose $81."
        in words(played)
    )
    assert seat_of(alice).session.bankroll == dollars(919)
    assert bets_on(played) == BETS


def test_an_error_costs_what_its_own_hand_had_bet(alice, as_alice, played):
    row = Round.objects.get()
    first, _, last = row.to_decisions()
    assert last.position.unseen[7] == 22  # It has seen the first hand's 8s.
    costs = [first.cost * dollars(20), last.cost * dollars(100)]
    assert [it.cost_cents for it in Mistake.objects.order_by("pk")] == pytest.approx(costs)
    assert row.session.skill_cents == pytest.approx(-sum(costs))
    for page in (row, row.session):
        assert f"cost {money(costs[1])} on average" in words(as_alice.get(page.get_absolute_url()))


def test_the_summary_gives_side_bets_a_line_and_still_adds_up(as_alice, played):
    summary = as_alice.get(Round.objects.get().session.get_absolute_url())
    assert "Side bets You bet $6, which costs $0.34 on average +$29" in words(summary)
    assert sum(summary.context["parts"]) == dollars(-81)


def test_a_shared_link_and_the_admin_show_every_wager(as_alice, client, admin_client, played):
    row = Round.objects.get()
    as_alice.post(f"{row.get_absolute_url()}share/")
    link = as_alice.get(row.get_absolute_url()).context["link"]
    for page in (client.get(link), admin_client.get(f"/admin/tables/round/{row.pk}/change/")):
        text = words(page)
        assert "You are dealt 16, 19 and 12" in text
        assert "You stand on hand 3." in text
        assert "Perfect Pairs, hand 1 Mixed pair pays 6:1. $5 $35 +$30" in text
        assert "In all $136 $55 −$81" in text


def test_the_spreadsheets_end_with_the_spots(as_alice, played):
    def last_line(name):
        text = as_alice.get(f"/history/{name}.csv").getvalue().decode("utf-8-sig")
        return list(csv.reader(io.StringIO(text)))[-1]

    spots = ["20.00 | 10.00 | 100.00", "1 | 2 | 3"]
    assert last_line("export")[-6:] == [*spots, "5.00", "30.00", "1.00", "-1.00"]
    assert last_line("decisions")[-2:] == ["3", "100.00"]


def test_real_play_passes_audit_and_verify_and_a_forged_side_bet_does_not(alice, as_alice):
    seat, player = sit(alice, "downtown"), random.Random(1)
    for _ in range(12):
        bets = [Bet(dollars(5 + spot), {PAIRS: 100, THREE: 200}) for spot in range(3)]
        actions.deal(seat, bets[: player.randint(1, 3)], "seed")
        while seat.game.in_round:
            actions.make_move(seat, player.choice(seat.game.legal_moves))
    export = exported(as_alice)
    assert (audit(), verify(export).rounds) == ([], 12)

    export["rounds"][0]["spots"][0]["side_bets"][0]["payout_cents"] += 100
    with pytest.raises(BlackjackError, match=r"side_bets\[0\].payout_cents"):
        verify(export)
    row = Round.objects.first()
    row.record["spots"][0]["side_bets"][0]["payout_cents"] += 100
    row.save()
    assert "does not replay" in audit()[0]


def test_one_hand_on_any_circle_is_stored_in_format_1(alice, press):
    sit(alice)
    press("deal", **{"bet": "", "bet-left": "10", "pairs": "0"})
    record = Round.objects.get().record
    assert (record["format"], record["bet_cents"], "spots" in record) == (1, 1000, False)


@pytest.mark.parametrize(
    ("bets", "problem"),
    [
        ({"bet-left": "60", "bet": "60"}, "Middle circle: You are $20 short."),
        ({"bet": "10", "bet-right": "2"}, "Right circle: The minimum bet is $5."),
        ({"bet": "10", "bet-left": "ten"}, 'Left circle: "ten" is not an amount.'),
        ({"bet": "10", "pairs-left": "1"}, "Left circle: A side bet needs a bet on its hand."),
        ({"bet": "10", "three": "11"}, "21+3 takes $1 to $10 beside a bet of $10."),
        ({"bet": "100", "pairs": "1"}, "You are $1 short."),
    ],
)
def test_a_refusal_names_the_circle_and_keeps_the_bets(alice, press, with_side_bets, bets, problem):
    sit(alice, with_bankroll(100))
    refused = press("deal", **bets)
    assert problem in words(refused)
    assert (bets_on(refused), Round.objects.count()) == (bets, 0)


@pytest.mark.parametrize("table", ["classic", "home1", "home6"])
def test_the_two_original_games_keep_their_one_circle(
    alice, as_alice, press, with_side_bets, table
):
    sit(alice, table)
    page = as_alice.get("/table/")
    assert 'type="radio"' not in page.text
    assert "Side bets" not in words(page)
    assert "one hand at most" in words(press("deal", **{"bet": "5", "bet-left": "5"}))
    assert "no side bets" in words(press("deal", bet="5", pairs="1"))


@pytest.mark.parametrize(
    ("bankroll", "offer"),
    [
        (215, {"bet-left": "20", "pairs-left": "4", "bet": "10", "bet-right": "100"}),
        (141, {"bet-left": "20", "bet": "10", "bet-right": "30"}),
    ],
)
def test_the_offer_shrinks_to_the_chips_left(alice, press, with_side_bets, bankroll, offer):
    sit(alice, with_bankroll(bankroll))
    stack(alice, THREE_HANDS)
    press("deal", **BETS), press("stand"), press("stand")
    assert bets_on(press("stand")) == offer


def test_a_last_few_chips_are_offered_as_one_hand(alice, press):
    sit(alice, with_bankroll(47))
    stack(alice, "TS TH TD 6S 6H KD")
    press("deal", **{"bet": "", "bet-left": "20", "bet-right": "20"}), press("stand")
    assert bets_on(press("stand")) == {"bet": "7"}


@pytest.mark.parametrize(
    ("presses", "bets", "problem"),
    [
        ("bet-left 25 5", {"bet-left": "30", "bet": "5"}, ""),
        (
            "bet-left 25 pairs-left 1 1 double",
            {"bet-left": "50", "pairs-left": "4", "bet": "10"},
            "",
        ),
        ("bet-left 25 bet-right 5 double undo undo", {"bet-left": "25", "bet": "5"}, ""),
        ("bet-left 25 pairs-left 5 bet-left clear", {"bet": "5"}, ""),
        ("undo undo", {"bet": "5"}, ""),
        ("three 25", {"bet": "5", "three": "5"}, "The most for this side bet is $5."),
        ("pairs-left 1", {"bet": "5"}, "A side bet needs a bet on its hand."),
        ("bet-right 100", {"bet": "5", "bet-right": "95"}, "Right circle: You are $5 short."),
    ],
)
def test_without_javascript_chips_go_to_the_chosen_circle(
    alice, as_alice, with_side_bets, presses, bets, problem
):
    sit(alice, with_bankroll(100))
    form = fields_of(page := as_alice.get("/table/"))
    for pressed in presses.split():
        if pressed in form:
            form["circle"] = pressed
        else:
            form = fields_of(page := as_alice.post("/table/", form | {"chip": pressed}))
    assert (bets_on(page), page.context["state"].problem) == (bets, problem)


def test_side_bets_are_off_until_they_are_turned_on(alice, as_alice):
    def circles(*names):
        form = {"action": "side-bets", "side_bet": names}
        return {"pairs", "three"} & set(fields_of(as_alice.post("/table/", form, headers=HTMX)))

    sit(alice)
    assert "pairs" not in fields_of(as_alice.get("/table/"))
    assert circles("21+3", "no such bet") == {"three"}
    assert circles("pairs", "21+3") == {"pairs", "three"}
    assert circles() == set()


@pytest.mark.parametrize("practice", [False, True])
def test_only_practice_is_told_what_a_side_bet_costs_for_the_cards_left(
    alice, as_alice, with_side_bets, practice
):
    sit(alice, "downtown", practice=practice)
    game = play_stacked(alice, "KS 9D QH 9C", "stand").game
    cost = money(-side_bet_value(THREE, game.unseen_cards) * dollars(100))
    text = words(as_alice.get("/table/", headers=HTMX))
    assert cost != "$7.26"
    assert (f"with the cards left: {cost} per $100" in text) == practice
    assert ("from a full shoe: $7.26 per $100" in text) != practice


def test_side_bets_have_a_beat_after_the_deal_and_before_the_peek(alice, press, with_side_bets):
    sit(alice)
    stack(alice, "8S 5D 8H KC")
    dealt = press("deal", bet="10", pairs="5")
    assert 'class="prize" data-paid="5"' in dealt.text
    assert 'data-peeked="6"' in dealt.text
    assert "Perfect Pairs wins $30: mixed pair." in dealt.context["state"].narration


def test_even_money_is_never_a_push_or_an_insurance_win(alice, as_alice, press):
    sit(alice)
    stack(alice, "AS KD KH AC")
    press("deal", bet="10")
    pages = [press("insure"), as_alice.get("/history/")]
    pages.append(as_alice.get(Round.objects.get().get_absolute_url()))
    for text in map(words, pages):
        assert "Even money" in text
        assert "Insurance pays" not in text
    assert "Push" not in words(pages[0]) + words(pages[2])


@pytest.mark.parametrize(
    ("cards", "told"),
    [
        ("AS 5D KH AC", "Even money is a $50 insurance bet, and you had too few chips for it."),
        ("9S 5D KH AC", "Insurance costs $50, and you had too few chips for it."),
    ],
)
def test_a_player_who_is_all_in_is_told_why_there_was_no_offer(alice, press, cards, told):
    sit(alice, with_bankroll(100))
    stack(alice, cards)
    assert told in words(press("deal", bet="100"))


def test_every_move_of_three_split_hands_is_under_5_kb_compressed(alice, press, with_side_bets):
    sit(alice, practice=True)
    stack(alice, "8S 7S 9S TD 8H 7S 9D 8D 2S 5H 3D KD 2C 2D 3C 4H 5S TH TS")
    places = ("-left", "", "-right")
    bets = {f"{name}{place}": "25" for name in ("bet", "pairs", "three") for place in places}
    moves = "split hit stand hit split hit hit hit stand stand split stand stand"
    answers = [press("deal", **bets), *map(press, moves.split())]
    assert "In all you" in words(answers[-1])
    sizes = [len(gzip.compress(answer.content, 6)) for answer in answers]
    assert max(sizes) < 5000
