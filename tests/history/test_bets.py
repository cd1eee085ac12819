import math
import statistics
from dataclasses import replace
from types import SimpleNamespace

import pytest

from tables.coach import build_book, build_guide
from tables.coach.shoe import shoe_without
from tables.engine import CLASSIC, TABLES, BlackJackGame, Deck, Move, Seeds, Table, dollars
from tables.history.display.bets import CountedBet, bets_of, parts_of
from tables.management.auditing import mismatches
from tables.models import CUSTOM, Session, Shoe
from tables.play.services import actions
from tables.strategy.count_guides import guide_for, store_guide
from tables.strategy.counts import ShoeCounter
from tests.helpers import exported, play_rounds, play_stacked, sit, words
from tests.history.helpers import greedily, lines_of, run_out_a_shoe
from tests.live.helpers import Party
from tests.matches import helpers as matches
from tests.planner.helpers import SMALL_RAMP

COUNT = ("running_count", "true_count", "cards_unseen")


def raise_the_bet_after_low_cards(player, **options):
    """Seven low cards go by, and then $100 is bet at a true count of +3."""
    sit(player, "downtown", **options)
    play_stacked(player, "2S 6H 3S 5H 4S 5S 6D", "hit", "hit", "stand")
    return play_stacked(player, "TS 9H 6S TH", "stand", bet=100)


def test_betting_is_each_shift_times_its_bet(as_alice, alice):
    session = raise_the_bet_after_low_cards(alice, practice=True).session
    guide = guide_for(session.to_table().rules)
    shift = guide.shift(shoe_without(2, [2, 6, 3, 5, 4, 5, 6]))
    response = as_alice.get(session.get_absolute_url())
    parts = response.context["parts"]
    assert parts.betting == round(shift * dollars(100)) > 150
    assert sum(parts) == session.net
    small, large = response.context["bet_plot"].lines["dots"]
    assert small.x < response.context["bet_plot"].baseline < large.x
    assert large.y < small.y


def test_no_hand_in_the_decisions_looks_like_a_time_of_day(as_alice, alice):
    sit(alice)
    play_stacked(alice, "8S 9H AS TH", "stand")
    assert [line["hand"] for line in lines_of(as_alice, "decisions")] == ["A 8"]


def test_exports_give_the_count_at_each_bet_and_each_decision(as_alice, alice):
    session = raise_the_bet_after_low_cards(alice, practice=True).session
    first, second = lines_of(as_alice, "export")
    assert list(first)[21:26] == ["client_seed", *COUNT, "shift"]
    assert list(first.values())[22:26] == ["0", "0", "104", "0.000000"]
    assert [second[name] for name in COUNT] == ["7", "3", "97"]
    round = exported(as_alice)["rounds"][1]
    assert [round[name] for name in COUNT] == [7, 3, 97]
    assert round["shift"] == bets_of(session)[1].shift
    assert float(second["shift"]) == pytest.approx(round["shift"], abs=1e-6)

    *earlier, last = lines_of(as_alice, "decisions")
    assert [line["hand"] for line in earlier] == ["2 3", "2 3 4", "2 3 4 5"]
    assert [last[name] for name in COUNT] == ["6", "3", "94"]
    assert (last["hand"], last["upcard"], last["move"]) == ("T 6", "T", "stand")
    assert (last["index_move"], last["value_split"]) == ("stand", "")
    assert float(last["value_stand"]) > float(last["value_hit"])


def test_nothing_counts_a_ranked_shoe_until_it_retires(as_alice, alice):
    seat = raise_the_bet_after_low_cards(alice)

    def told():
        page = as_alice.get(seat.session.get_absolute_url())
        return [
            page.context["parts"].betting,
            page.context["bet_plot"],
            "until it is shuffled" not in page.text,
            lines_of(as_alice, "export")[1]["shift"],
            lines_of(as_alice, "decisions")[-1]["true_count"],
            exported(as_alice)["rounds"][1]["running_count"],
        ]

    assert not any(told())
    actions.shuffle(seat)
    assert all(told())


def test_custom_rules_get_their_betting_once_they_are_worked_out(as_alice, alice):
    table = Table(CUSTOM, "Custom table", replace(CLASSIC.rules, charlie=5, decks=3))
    session = play_rounds(sit(alice, table), 3).session
    waiting = as_alice.get(session.get_absolute_url())
    assert "Working out the count" in waiting.text
    assert sum(waiting.context["parts"]) == session.net
    assert [line["shift"] for line in lines_of(as_alice, "export")] == ["0.000000", "", ""]
    store_guide(table.rules)
    ready = as_alice.get(session.get_absolute_url())
    assert "Working out the count" not in words(ready)
    assert ready.context["parts"].betting


def test_a_refilled_shoe_is_counted_as_it_stood_at_each_bet(alice):
    session = run_out_a_shoe(alice).session
    positions = session.rounds.order_by("number").values_list("shoe_position", flat=True)
    assert [bet.shoe.cards for bet in bets_of(session)] == [52 - dealt for dealt in positions]


def test_a_live_bet_counts_every_seats_cards(alice):
    party = Party(alice, bots=True, bot_pace=0)
    party.play_rounds(1, alice)
    unseen = party.room.game_of(party.seat(alice)).unseen
    party.play_rounds(1, alice)
    assert bets_of(Session.objects.get())[1].shoe.unseen == unseen
    assert sum(unseen) <= 312 - 12


def test_a_match_has_no_betting_and_its_decisions_wait_for_the_finish(as_alice, alice):
    entry = matches.play(matches.enter(matches.new_match(alice), alice), greedily, rounds=4)
    assert lines_of(as_alice, "decisions") == []
    session = matches.play(entry).session
    assert lines_of(as_alice, "decisions")
    assert [bet.shift for bet in bets_of(session)] == [0] * 5


def test_audit_checks_the_position_that_the_count_is_read_from(alice):
    session = play_rounds(sit(alice), 2).session
    assert not list(mismatches(lambda: None))
    session.rounds.filter(number=2).update(shoe_position=40)
    assert "shoe_position is 40" in " ".join(mismatches(lambda: None))


def simulate(table, shoes):
    """A book player who bets a ramp, and never runs out of chips."""
    book, guide = build_book(table.rules), build_guide(table.rules)
    for number in range(shoes):
        deck = Deck(table.rules.decks, Seeds("0" * 64, str(number)))
        counter = ShoeCounter(Shoe(decks=deck.packs, order=deck.order), guide)
        game = BlackJackGame(table, deck, bankroll=dollars(10_000))
        while not game.needs_shuffle:
            count = counter.at(deck.position)
            round = game.deal(SMALL_RAMP.step_at(count.true))
            while legal := game.legal_moves:
                hand = round.hand.values, round.upcard.value
                game.play(Move.DECLINE if Move.DECLINE in legal else book.move(*hand, legal))
            yield CountedBet(0, round.bet, round.net, 0, count)


def test_a_ramp_earns_a_betting_figure_and_its_luck_averages_zero():
    table = TABLES["downtown"]
    book, bets = build_book(table.rules), list(simulate(table, shoes=1000))
    totals = {"wagered": sum(bet.cents for bet in bets), "net": sum(bet.net for bet in bets)}
    parts = parts_of(SimpleNamespace(book=book, skill_cents=0, **totals), bets)
    error = statistics.stdev(bet.net for bet in bets) * math.sqrt(len(bets))
    print(f"{len(bets)} rounds, {totals}, {parts}, standard error {error:.0f}")
    assert parts.betting > 0.01 * totals["wagered"] > -parts.edge
    assert abs(parts.luck) < 2 * error
