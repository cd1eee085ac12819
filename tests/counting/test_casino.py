import re
from datetime import timedelta

import pytest
from django.utils import timezone

from tables.accounts.services.deletion import delete_account
from tables.coach import hi_lo, running_count
from tables.counting import services as casino
from tables.counting.report_card import Marker
from tables.engine import TABLES, VEGAS, Move, Rules, Table, dollars
from tables.engine.verifying import verify
from tables.live.services.advancing import look
from tables.models import CasinoPractice, Simulation
from tables.simulator import Ramp, best_ramp
from tables.strategy.count_guides import guide_for
from tests.helpers import HTMX, audit, exported, make_player, run_tasks, stack_shoe, words
from tests.planner.helpers import SMALL_RAMP, save_ramp
from tests.play.at_the_table import enabled
from tests.rules.helpers import filled

# A card each, the hole card, a card each, the upcard, and the draws. The player sits third.
LOW_CARDS = "2S 3S TS 4S 5S 6S 9S 8S QS 7S 6H 6D 6C 5H 5D 5C 2H 3H 4H"
SIXTEEN_AGAINST_TEN = "7H 7D TH 7C 7S 9H TD JD 6H JH QH KH"
WATCHING = Ramp.of({0: 0, 1: dollars(10)})
SPREADING = Ramp.of({0: dollars(5), 1: dollars(20)}, two_hands_from=1)
LEVEL = "8H 8D TH 8C 8S 9H 9D 9C 9S TD JD 8H"


class Visit:
    """One practice, through its pages. The bots take no time."""

    def __init__(self, client, player, table="vegas", rounds=2, ramp=SMALL_RAMP):
        self.client, self.player = client, player
        table = casino.start(player, TABLES.get(table, table), ramp, rounds=rounds, pace=0).table
        self.code, self.url = table.code, table.get_absolute_url()

    @property
    def room(self):
        return look(self.code)

    @property
    def game(self):
        room = self.room
        return room.game_of(room.seat_of(self.player.pk))

    def press(self, action, **fields):
        room = self.room
        form = {"action": action, "revision": room.revision_of(room.seat_of(self.player.pk))}
        self.last = form | {"client_seed": "test", "seen": "0.0.0"} | fields
        return self.client.post(self.url, self.last, headers=HTMX)

    def play(self, cards="", *moves, bet=5, **circles):
        """Any decisions after `moves` are to stand or decline."""
        if cards:
            stack_shoe(self.room.shoe, cards)
        self.press("deal", bet=bet, **circles)
        for move in moves:
            self.press(move)
        while legal := self.game.legal_moves:
            self.press("decline" if Move.DECLINE in legal else "stand")
        return self.client.get(self.url)

    def report(self):
        page = self.client.get(self.press("leave")["HX-Redirect"])
        return page, {part.title: part for part in page.context["parts"]}


@pytest.fixture(autouse=True)
def _checks_after_two_rounds(monkeypatch, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    monkeypatch.setattr(casino, "ROUNDS_BETWEEN_CHECKS", (2, 2))


def test_the_form_opens_a_private_table_of_bots_with_no_clock(as_alice, alice):
    save_ramp(alice, VEGAS)
    response = as_alice.post("/train/casino/", {"table": "vegas", "rounds": 15, "pace": 300})
    table = CasinoPractice.objects.get().table
    assert response.url == table.get_absolute_url() == f"/train/casino/{table.code}/"
    assert (table.is_public, table.clock, table.bot_pace) == (False, 0, 300)
    assert table.seats.filter(is_bot=True).count() == 4
    assert 'data-beat="120"' in as_alice.get(response.url).text


def test_nobody_else_sees_it_and_it_has_no_live_address(as_alice, alice):
    visit = Visit(as_alice, alice)
    for address in (f"/live/{visit.code}/", f"/live/{visit.code}/sit/"):
        assert as_alice.get(address).status_code == as_alice.post(address).status_code == 404
    as_alice.force_login(make_player("Bob"))
    assert as_alice.post(visit.url, {"action": "leave"}).url == "/train/casino/"
    assert as_alice.get(f"{visit.url}report/").status_code == 404
    assert not visit.room.table.closed_at


def test_no_page_holds_a_total_a_card_count_or_a_grade(as_alice, alice):
    visit = Visit(as_alice, alice)
    stack_shoe(visit.room.shoe, SIXTEEN_AGAINST_TEN)
    pages = [visit.press("deal", bet=5), as_alice.get(visit.url), visit.press("stand")]
    pages.append(as_alice.get(visit.url))
    assert "You lose $5." in pages[-1].text
    for page in pages:
        assert set(re.findall(r'(?:data-total="|class="total">)([^"<]*)', page.text)) == {""}
        assert not re.search(r"\b(16|19|Total|In shoe|Discarded|Your play|Review)\b", words(page))


def test_between_rounds_the_tray_stands_for_every_card_dealt(as_alice, alice):
    visit = Visit(as_alice, alice, "downtown")
    assert visit.play(LEVEL.removesuffix("8H") + "8S").context["state"].piles.tray_height == 12


@pytest.mark.parametrize(("table", "told"), [("vegas", "5%"), ("downtown", "10%")])
def test_a_screen_reader_is_told_roughly_how_full_the_tray_is(as_alice, alice, table, told):
    visit = Visit(as_alice, alice, table)
    assert "Discard tray About 0% full" in words(as_alice.get(visit.url))
    twelve_cards = LEVEL.removesuffix("8H") + "8S"
    assert f"Discard tray About {told} full" in words(visit.play(twelve_cards))


def test_it_stops_for_the_count_and_takes_one_answer(as_alice, alice):
    visit = Visit(as_alice, alice, rounds=15)
    assert "deal" in enabled(visit.play())
    assert enabled(visit.play()) == {"count", "leave", "stay"}
    assert "changed nothing" in visit.press("deal", bet=5).text
    assert "is not a count" in visit.press("count", running="lots").text
    count = running_count(visit.game.unseen)
    answered = visit.press("count", running=f"{count + 1:+}")
    assert "The count is" in answered.text
    assert "deal" in enabled(answered)
    assert "changed nothing" in visit.press("count", running=count).text
    assert [check["said"] for check in CasinoPractice.objects.get().checks] == [count + 1]
    assert "The count is" not in visit.press("deal", bet=5).text


def test_the_usual_ramp_is_the_best_for_the_tables_limits(as_alice):
    form = filled(min_bet="15", max_bet="120") | {"rounds": 15, "pace": 300}
    assert "seated as soon as" in as_alice.post("/train/casino/", form).text
    assert not as_alice.get("/train/casino/ramp/", form).has_header("HX-Trigger")
    run_tasks()
    offered = as_alice.get("/train/casino/ramp/", form)
    assert offered["HX-Trigger"] == "worked-out"
    assert "or less $15" in words(offered)
    assert "or more $120" in words(offered)
    as_alice.post("/train/casino/", form)
    best = best_ramp(Simulation.objects.get().to_tally(), dollars(15), dollars(120))
    assert CasinoPractice.objects.get().to_ramp() == best


@pytest.mark.parametrize("is_last", [False, True])
def test_a_check_that_falls_on_a_shuffle_asks_about_the_old_shoe(as_alice, alice, is_last):
    visit = Visit(as_alice, alice, "classic", rounds=15)
    CasinoPractice.objects.update(next_check=15)
    shoe = visit.room.shoe
    while visit.play() and not visit.room.shoe.is_fresh:
        pass
    dealt = CasinoPractice.objects.get().rounds_dealt
    CasinoPractice.objects.update(next_check=dealt, rounds=dealt if is_last else 15)
    asking = as_alice.get(visit.url)
    assert "What was the running count before the shuffle?" in asking.text
    assert enabled(asking) == {"count", "leave", "stay"}
    shoe.refresh_from_db()
    count = sum(hi_lo(card.value) for card in shoe.to_deck().dealt)
    answered = visit.press("count", running=count)
    assert "Right: it was" in answered.text
    assert ("deal" in enabled(answered)) != is_last
    checks = visit.report()[1]["Count checks"]
    assert (checks.right, len(checks.marks)) == (1, 1)


@pytest.mark.parametrize("in_mid_hand", [False, True])
def test_finish_does_not_dodge_the_last_check(as_alice, alice, in_mid_hand):
    visit = Visit(as_alice, alice, rounds=1)
    stack_shoe(visit.room.shoe, LEVEL)
    visit.press("deal", bet=5) if in_mid_hand else visit.play()
    page, parts = visit.report()
    assert "ended before you gave the count" in page.text
    assert (parts["Count checks"].right, parts["Count checks"].is_passed) == (0, False)


def test_a_faultless_practice_passes_the_last_step_of_the_path(as_alice, alice):
    visit = Visit(as_alice, alice, "downtown")
    visit.play(LOW_CARDS)
    visit.play(SIXTEEN_AGAINST_TEN.replace("6H", "6S"), "stand", bet=50)
    answered = visit.press("count", running=running_count(visit.game.unseen))
    assert "That was the last round" in answered.text
    assert "changed nothing" in visit.press("deal", bet=5).text
    page, parts = visit.report()
    assert "You passed the casino test" in page.text
    assert [(part.right, part.cost) for part in parts.values()] == [(1, 0), (1, 0), (2, 0), (1, 0)]
    assert as_alice.get("/train/").context["progress"].standings[-1].is_passed


def test_a_part_that_was_never_tested_is_not_passed(as_alice, alice):
    visit = Visit(as_alice, alice, rounds=1)
    visit.play(LEVEL)
    visit.press("count", running=-3)
    page, parts = visit.report()
    assert [part.is_passed for part in parts.values()] == [True, False, True, True]
    assert "Index plays Not tested" in words(page)
    assert "You passed" not in page.text
    assert not as_alice.get("/train/").context["progress"].standings[-1].is_passed


def test_an_index_play_that_the_review_calls_an_error_is_not_right(as_alice, alice, monkeypatch):
    monkeypatch.setattr(Marker, "_by_eye", lambda self, count: range(-9, 9))
    visit = Visit(as_alice, alice)
    visit.play("8H 8D TH 8C 8S 9H 9D 9C 2S 7D 7H 2H 2C 2D 3C 3D 3H 3S 4C 4D 4H 4S", "stand")
    mistake, part = alice.mistakes.get(), visit.report()[1]["Index plays"]
    assert (part.right, len(part.marks), part.cost) == (0, 1, round(mistake.cost_cents))


def test_the_card_says_when_the_ramp_has_changed_since(as_alice, alice):
    save_ramp(alice, VEGAS)
    visit = Visit(as_alice, alice)
    visit.play(LEVEL, bet=7)
    page, _ = visit.report()
    assert "has changed since" not in page.text
    save_ramp(alice, VEGAS, Ramp.of({0: dollars(7)}))
    text = words(as_alice.get(f"{visit.url}report/"))
    assert "has changed since" in text
    assert "0 or less $5 +1 $10" in text


def test_a_bet_of_0_is_a_round_sat_out_and_counted(as_alice, alice):
    visit = Visit(as_alice, alice, rounds=3, ramp=WATCHING)
    stack_shoe(visit.room.shoe, LOW_CARDS)
    assert 'id="sit-out"' in as_alice.get(visit.url).text
    assert "Round 1 of 3" in words(visit.press("sit-out"))
    assert "changed nothing" in as_alice.post(visit.url, visit.last, headers=HTMX).text
    assert visit.room.shoe.position >= 10
    visit.press("sit-out")
    visit.press("count", running=running_count(visit.game.unseen))
    visit.play(bet=7)
    page, parts = visit.report()
    faults = parts["Bets against the ramp"].faults
    assert [(mark.turn.number, bool(mark.url)) for mark in faults] == [(2, False), (3, True)]
    assert "the ramp said $10. You chose to sit out." in page.text
    assert parts["Count checks"].right == 1


def test_a_practice_that_was_all_sat_out_has_its_card(as_alice, alice):
    visit = Visit(as_alice, alice, rounds=1, ramp=WATCHING)
    visit.press("sit-out")
    assert visit.room.shoe.sent_seeds == ["test"]
    page, parts = visit.report()
    assert "1 of 1 rounds" in page.text
    assert (parts["Bets against the ramp"].right, parts["Strategy"].is_passed) == (1, False)
    assert as_alice.get(CasinoPractice.objects.get().session.get_absolute_url()).status_code == 200
    assert audit() == []


def test_rounds_that_were_sat_out_leave_the_rest_checkable(as_alice, alice):
    visit = Visit(as_alice, alice, "downtown", rounds=9, ramp=WATCHING)
    CasinoPractice.objects.update(next_check=99)
    for _ in range(4):
        visit.press("sit-out")
        visit.play()
    assert "8 of 9 rounds" in visit.report()[0].text
    assert audit() == []
    assert verify(exported(as_alice)).rounds == 4


def test_a_ramp_of_one_hand_at_every_count_offers_nothing_else(as_alice, alice):
    visit = Visit(as_alice, alice)
    page = as_alice.get(visit.url)
    assert 'id="sit-out"' not in page.text
    assert 'name="bet-right"' not in page.text
    assert "plays every round" in visit.press("sit-out").text
    assert "plays one hand" in visit.press("deal", bet=5, **{"bet-right": 5}).text
    assert "no side bets" in visit.press("deal", bet=5, pairs=1).text


@pytest.mark.parametrize(("second", "fault"), [("20", ""), ("", "2 × $20. You chose $20.")])
def test_two_hands_are_dealt_and_that_choice_is_marked(as_alice, alice, second, fault):
    visit = Visit(as_alice, alice, "downtown", ramp=SPREADING)
    assert sum(seat.is_bot for seat in visit.room.seats) == 3
    assert 'name="bet-right"' in visit.play(LOW_CARDS).text
    visit.play(bet=20, **{"bet-right": second})
    assert len(alice.rounds.get(number=2).to_round().spots) == (2 if second else 1)
    page, parts = visit.report()
    assert parts["Bets against the ramp"].right == (1 if fault else 2)
    assert fault in page.text


def test_there_are_always_cards_enough_for_the_second_hand(as_alice, alice):
    table = Table("custom", "Custom table", Rules(decks=1, max_hands=2, reshuffle_at="7/8"))
    visit = Visit(as_alice, alice, table, rounds=8, ramp=SPREADING)
    CasinoPractice.objects.update(next_check=99)
    for _ in range(8):
        visit.play(**{"bet-right": 5})
    assert [len(row.to_round().spots) for row in alice.rounds.all()] == [2] * 8
    visit.report()
    assert audit() == []
    assert verify(exported(as_alice)).rounds == 8


def test_the_report_card_says_what_each_fault_cost(as_alice, alice):
    visit = Visit(as_alice, alice, "downtown")
    visit.play(LOW_CARDS)
    before = visit.game.unseen
    visit.play(f"{SIXTEEN_AGAINST_TEN.replace('6H', '6S')} KS", "hit")
    after = visit.game.unseen
    visit.press("count", running=0)
    page, parts = visit.report()
    practice = CasinoPractice.objects.get()
    guide, edge = guide_for(TABLES["downtown"].rules), practice.session.book.edge

    assert parts["Strategy"].faults == []
    (hit,) = practice.session.rounds.get(number=2).to_decisions()
    assert parts["Index plays"].cost == round(500 * (hit.values["stand"] - hit.values["hit"])) > 0
    assert "Hit with 16 against a 10. Stand at" in page.text
    assert parts["Bets against the ramp"].cost == round(4500 * (edge + guide.shift(before))) > 0
    assert "the ramp said $50. You chose $5." in page.text
    assert "You said 0. It was +5." in page.text  # a true count of +3, for $30
    assert parts["Count checks"].cost == round(2500 * (edge + guide.shift(after))) > 0
    assert practice.parts_passed == 1


def test_with_no_indices_worked_out_insurance_is_marked_by_the_book(as_alice, alice, monkeypatch):
    monkeypatch.setattr("tables.counting.report_card.guide_for", lambda rules: None)
    visit = Visit(as_alice, alice)
    visit.play(LEVEL.replace("JD 8H", "JD AH"), "insure")
    assert "The book says no insurance." in visit.report()[0].text


def test_a_strategy_error_costs_what_the_coach_says(as_alice, alice):
    visit = Visit(as_alice, alice)
    visit.play(f"{LEVEL} KS", "hit")
    page, parts = visit.report()
    assert parts["Strategy"].cost == round(alice.mistakes.get().cost_cents) > 100
    assert "play all 2 rounds" in page.text
    assert CasinoPractice.objects.get().parts_passed is None


@pytest.mark.parametrize(("bet", "is_right"), [(5, False), (10, True), (20, True), (30, False)])
def test_a_bet_may_follow_a_tray_that_was_judged_by_eye(as_alice, alice, bet, is_right):
    visit = Visit(as_alice, alice)
    visit.play(LOW_CARDS)
    visit.play(bet=bet)
    assert (visit.report()[1]["Bets against the ramp"].right == 2) == is_right


def test_finishing_in_mid_hand_stands_it_and_the_books_agree(as_alice, alice):
    visit = Visit(as_alice, alice)
    visit.press("deal", bet=5)
    assert visit.game.legal_moves
    assert "1 of 2 rounds" in visit.report()[0].text
    assert as_alice.post(visit.url, visit.last).url.endswith("/report/")
    assert audit() == []
    delete_account(alice)
    assert not CasinoPractice.objects.exists()


def test_finishing_before_a_card_is_dealt_leaves_nothing(as_alice, alice):
    assert Visit(as_alice, alice).press("leave")["HX-Redirect"] == "/train/casino/"
    assert not CasinoPractice.objects.exists()


def test_a_player_who_walks_away_comes_back_to_the_report_card(as_alice, alice, monkeypatch):
    visit = Visit(as_alice, alice)
    visit.play()
    later = timezone.now() + timedelta(hours=1)
    monkeypatch.setattr(timezone, "now", lambda: later)
    assert "1 of 2 rounds" in as_alice.get(visit.url, follow=True).text


def test_running_out_of_chips_ends_it(as_alice, alice):
    visit = Visit(as_alice, alice, rounds=15)
    visit.play(f"{LEVEL} KS", "hit", bet=500)
    assert "Out of chips" in visit.play(f"{LEVEL} KS", "hit", bet=500).text
    assert "deal" not in enabled(visit.press("buy-in"))
    assert "2 of 15 rounds" in visit.report()[0].text
