"""Bets, turns and pay at a live table."""

import hashlib
from dataclasses import replace

import pytest

from tables.engine import HOME1, VEGAS, IllegalBet, IllegalMove, Malformed, Move, Stakes, dollars
from tables.live.services import actions, seating
from tables.models import Shoe
from tables.play.services.seats import Stale, seat_of
from tests.helpers import make_player, sit

from .helpers import ROUND, Party


def test_the_deal_comes_when_everyone_has_bet(alice, bob):
    party = Party(alice, bob)
    party.deal(ROUND, alice)
    assert (party.room.open_round, party.awaited) == (None, ["Bob"])
    party.bet(bob)
    assert party.room.open_round
    assert party.seat(alice).bankroll == dollars(990)


def test_seats_play_in_turn_and_each_is_paid_and_graded_on_its_own(alice, bob):
    party = Party(alice, bob)
    party.deal(ROUND, alice, bob)
    with pytest.raises(IllegalMove, match="not your turn"):
        party.move(alice, "stand")
    party.move(bob, "stand")
    party.move(alice, "stand")
    hers, his = alice.rounds.get(), bob.rounds.get()
    assert (hers.net, hers.errors, hers.ranked, hers.session.bankroll) == (1000, 0, False, 101000)
    assert (his.net, his.errors, his.session.bankroll) == (-1000, 1, 99000)
    assert bob.mistakes.get().round == his


def test_a_bet_from_before_the_others_bets_still_counts(alice, bob, carol):
    party = Party(alice, bob, carol)
    party.stack("2S 3S 4S 8D 5H 6H 7H 9C")
    drawn = [(party.room, player, party.revision(player)) for player in (alice, bob, carol)]
    for room, player, revision in drawn:
        actions.bet(room, player, revision, dollars(10), "")
    assert len(party.room.game.seats) == 3


def test_a_press_sent_twice_counts_once(alice, bob):
    party = Party(alice, bob)
    party.stack("2S KS 8D 3H QH TC 2C 2D")
    revision = party.revision(bob)
    party.bet(bob)
    with pytest.raises(Stale):
        party.do(actions.bet, bob, revision, dollars(50), "")
    party.bet(alice)
    rooms, revision = [party.room, party.room], party.revision(bob)
    actions.make_move(rooms[0], bob, revision, Move.HIT)
    with pytest.raises(Stale):
        actions.make_move(rooms[1], bob, revision, Move.HIT)
    assert (bob.rounds.get().bet, bob.rounds.get().to_round().moves) == (1000, [Move.HIT])


def test_nobody_moves_for_another_seat(alice, bob, carol):
    party = Party(alice, bob)
    party.deal(ROUND, alice, bob)
    with pytest.raises(Stale):
        party.do(actions.make_move, alice, party.revision(bob), Move.HIT)
    with pytest.raises(IllegalMove, match="no seat"):
        party.do(actions.make_move, carol, party.revision(bob), Move.HIT)
    assert bob.rounds.get().to_round().moves == []


def test_all_decide_on_insurance_at_once_against_one_clock(alice, bob):
    party = Party(alice, bob)
    party.deal("TS KS KD 6H QH AC", alice, bob)
    room, revision = party.room, party.revision(bob)
    assert party.move(alice, "insure").clock == room.clock
    actions.make_move(room, bob, revision, Move.DECLINE)
    assert (alice.rounds.get().net, bob.rounds.get().net) == (0, -1000)


def test_a_refused_bet_changes_nothing(alice):
    party = Party(alice)
    revision = party.room.table.revision
    with pytest.raises(IllegalBet):
        party.bet(alice, amount=501)
    with pytest.raises(Malformed):
        party.bet(alice, seed="é")
    assert party.room.table.revision == revision


def test_a_newcomer_joins_at_the_next_round(alice, bob, carol):
    party = Party(alice, bob)
    party.deal(ROUND, alice, bob)
    party.sit(carol)
    with pytest.raises(IllegalMove, match="next one"):
        party.bet(carol)
    party.stand_all()
    assert party.awaited == ["Alice", "Bob", "Carol"]


def test_the_client_seed_is_made_of_the_peoples_seeds_in_seat_order(alice, bob):
    party = Party(alice, bob, bots=True)
    party.bet(alice, seed="hers")
    party.bet(bob, seed="his")
    shoe = party.room.shoe
    assert shoe.sent_seeds == ["hers", "his"]
    assert shoe.client_seed == hashlib.sha256(b"hers\nhis").hexdigest()


def test_only_the_cut_card_shuffles(alice, bob):
    party = Party(alice, bob, terms=HOME1)
    first = party.room.shoe
    party.bet(alice, bob)
    party.stand_all()
    party.leave(bob)
    while party.room.shoe == first:
        assert not party.room.shoe.is_retired
        party.bet(alice)
        party.stand_all()
    first.refresh_from_db()
    assert first.is_retired
    assert first.swept < HOME1.rules.cut_card <= first.position


def test_a_shoe_too_short_for_a_newcomer_is_never_shuffled_under_a_bet(alice, bob, carol):
    party = Party(alice, bob, terms=HOME1)
    party.stack(ROUND)
    short = party.room.shoe
    Shoe.objects.update(position=30, swept=30)  # 22 cards: enough for two seats
    party.bet(alice)
    party.sit(carol)
    assert (party.room.shoe, party.awaited) == (short, ["Bob"])
    party.bet(bob)
    party.stand_all()
    assert party.room.shoe != short
    assert "Carol" in party.awaited


def test_a_live_seat_leaves_a_solo_seat_alone_and_ends_another_live_one(alice, bob):
    solo = sit(alice).session
    first = Party(bob, alice)
    Party(make_player("Dan"), alice)
    assert seat_of(alice).session == solo
    assert first.names == ["Bob"]


def test_casino_practice_neither_ends_a_live_seat_nor_counts_as_one(alice):
    live = Party(alice)
    practice = Party(alice, is_practice=True, is_public=False)
    assert seating.own_table(alice.pk) == live.room.table
    live.leave(alice)
    assert (seating.own_table(alice.pk), practice.names) == (None, ["Alice"])


def test_a_player_who_is_out_of_chips_keeps_the_seat_and_can_buy_in(alice):
    party = Party(alice, terms=replace(VEGAS, slug="custom", stakes=Stakes(1000, 500, 1000)))
    party.deal("TS 8D 6H TC", alice)
    party.move(alice, "stand")
    assert alice.sessions.get().went_broke
    party.do(seating.buy_in, alice)
    party.do(seating.buy_in, alice)
    assert (party.seat(alice).bankroll, alice.sessions.count()) == (1000, 2)


def test_reactions_are_fixed_and_rate_limited(alice, clock):
    party = Party(alice)
    with pytest.raises(Malformed):
        party.do(actions.react, alice, "buy my book")
    party.do(actions.react, alice, "nice")
    with pytest.raises(IllegalMove, match="Wait"):
        party.do(actions.react, alice, "ouch")
    clock.wait(seconds=4)
    assert party.do(actions.react, alice, "ouch").seats[0].reaction == "ouch"
