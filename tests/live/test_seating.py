"""Coming and going, the host, and the bots."""

import pytest

from tables.engine import IllegalMove, Move, Rules, Table
from tables.live.services import seating
from tables.models import Player, Shoe
from tests.helpers import make_player

from .helpers import ROUND, Party


def test_leaving_mid_hand_stands_and_is_paid(alice, bob):
    party = Party(alice, bob)
    party.deal(ROUND, alice, bob)
    party.leave(alice)
    assert party.seat(bob).is_host
    party.move(bob, "stand")
    session = alice.sessions.get()
    assert (session.is_open, session.bankroll, session.graded) == (False, 101000, 0)
    assert party.names == ["Bob"]
    assert not Shoe.objects.get().is_retired


def test_somebody_who_left_mid_hand_can_take_the_hand_up_again(alice, bob):
    party = Party(alice, bob)
    party.deal(ROUND, alice, bob)
    party.leave(alice)
    party.sit(alice)
    party.move(bob, "stand")
    assert party.awaited == ["Alice"]


def test_when_the_last_person_leaves_the_round_ends_and_the_table_closes(alice, bob):
    party = Party(alice, bots=True)
    party.bet(alice)
    room = party.leave(alice)
    assert room.table.closed_at
    assert (room.seats, room.shoe.is_retired, alice.rounds.get().is_settled) == ([], True, True)
    with pytest.raises(IllegalMove, match="closed"):
        party.sit(bob)


def test_a_stay_with_no_round_leaves_no_session(alice, bob):
    Party(alice, bob).leave(bob)
    assert not bob.sessions.exists()


def test_bots_play_the_book_at_the_tables_pace(alice, clock):
    party = Party(alice, bot_pace=1000, clock=0)
    party.do(seating.add_bots, alice)
    party.deal("5S KS 8D 6H QH 6C 9C", alice)
    clock.wait(seconds=2)  # six cards at a fifth of a move each, and most of a move
    assert party.awaited == ["Ada"]
    clock.wait(seconds=0.5)
    assert party.awaited == ["Alice"]
    assert party.room.game.round.seats[0].moves == [Move.DOUBLE]
    assert Player.objects.count() == 1


def test_a_bot_finishes_its_hand_and_gives_way_to_a_person(alice, bob, clock):
    party = Party(alice, bots=True, clock=0)
    party.deal("TS TH TD TC KS 8D KH KD KC QS QH 9C", alice)
    party.sit(bob)
    assert party.names == ["Cleo", "Ada", "Alice", "Basil", "Dex", "Bob"]
    clock.wait(seconds=10)
    party.move(alice, "stand")
    clock.wait(seconds=10)
    assert party.names == ["Cleo", "Ada", "Alice", "Basil", "Bob"]


def test_a_table_has_only_the_seats_that_its_cards_allow(alice, bob, carol):
    party = Party(alice, bob, terms=Table("custom", "Custom", Rules(decks=1)))
    with pytest.raises(IllegalMove, match="full"):
        party.sit(carol)


def test_a_nickname_is_one_persons_at_a_table(alice, bob):
    with pytest.raises(IllegalMove, match="already called ALICE"):
        Party(alice).do(seating.sit, bob, "ALICE")


def test_only_the_host_removes_a_player_and_only_between_rounds(alice, bob):
    party = Party(alice, bob)
    his, hers = str(party.seat(bob).pk), str(party.seat(alice).pk)
    for service, *arguments in ((seating.remove, hers), (seating.add_bots,)):
        with pytest.raises(IllegalMove, match="Only the organiser"):
            party.do(service, bob, *arguments)
    party.deal(ROUND, alice, bob)
    with pytest.raises(IllegalMove, match="between rounds"):
        party.do(seating.remove, alice, his)
    party.stand_all()
    party.do(seating.remove, alice, his)
    assert party.names == ["Alice"]
    with pytest.raises(IllegalMove, match="removed you"):
        party.sit(bob)
    party.sit(make_player("Dan"))
    assert party.names == ["Dan", "Alice"]
