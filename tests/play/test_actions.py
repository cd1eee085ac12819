import random
from dataclasses import replace

import pytest
from django.db import IntegrityError, transaction

from tables.accounts.services import deletion
from tables.engine import TABLES, VEGAS, Event, Move, Rules, Stakes, dollars
from tables.history.display.bets import bets_of, parts_of
from tables.models import Round, Session
from tables.play.services import actions
from tables.play.services.seats import Stale, seat_of
from tests.helpers import play_rounds, play_stacked, sit


@pytest.mark.parametrize("table", TABLES)
def test_the_stored_game_is_the_game_in_memory_after_every_move(alice, table):
    luck = random.Random(table)

    def choose(seat):
        loaded = seat_of(alice).game
        assert (loaded.round, loaded.deck) == (seat.game.round, seat.game.deck)
        assert (loaded.bankroll, loaded.score) == (seat.game.bankroll, seat.game.score)
        return luck.choice(loaded.legal_moves)

    play_rounds(sit(alice, table), 20, choose)
    session = Session.objects.get()
    assert session.bankroll == dollars(1000) + sum(row.net for row in Round.objects.all())
    assert sum(parts_of(session, bets_of(session))) == session.net


def test_a_shoe_that_runs_out_is_refilled_and_then_retired(alice, as_alice):
    rules = Rules(decks=1, reshuffle_at="4/5")
    seat = sit(alice, replace(VEGAS, slug="custom", rules=rules))
    shoe = seat.shoe
    shoe.client_seed, shoe.position, shoe.swept = "x", 41, 41
    shoe.order = list(range(52))
    last = [1, 2, 14, 15, 27, 40, 0, 13, 26, 39, 28]  # twos, threes and aces
    shoe.order = [number for number in range(52) if number not in last] + last
    shoe.save()
    actions.deal(seat_of(alice), dollars(5))
    while (seat := seat_of(alice)).game.in_round:
        legal = seat.game.legal_moves
        actions.make_move(seat, Move.SPLIT if Move.SPLIT in legal else Move.HIT)
    shoe.refresh_from_db()
    assert Event.REFILL in [step.action for step in seat.game.round.steps]
    assert shoe.is_retired
    assert sorted(shoe.order[52:]) == sorted(shoe.order[:41])
    assert "The shoe ran out" in as_alice.get("/table/").text


def test_a_session_keeps_its_rules_when_the_named_table_changes(alice, monkeypatch):
    sit(alice)
    monkeypatch.setitem(TABLES, "vegas", replace(VEGAS, rules=Rules(blackjack_pays="6:5")))
    assert play_stacked(alice, "AS 9D KH 7C").round_row.net == dollars(15)


def test_going_broke_retires_the_shoe_and_ends_the_session(alice):
    sit(alice, replace(VEGAS, slug="custom", stakes=Stakes(dollars(14))))
    seat = play_stacked(alice, "KS TD 7H 9C", "stand")
    assert Session.objects.get().went_broke
    assert seat.session.shoes.get().is_retired


def test_the_database_refuses_what_must_never_happen(alice):
    sit(alice)
    seat = play_stacked(alice, "KS 9D 6H 7C")
    session, round = Session.objects.get(), seat.round_row
    session.pk, round.pk, round.number = None, None, 2
    for write in (lambda: Session.objects.update(bankroll=-1), session.save, round.save):
        with pytest.raises(IntegrityError), transaction.atomic():
            write()


def test_of_two_clicks_from_one_view_of_the_table_the_second_writes_nothing(alice):
    sit(alice)
    first, second = play_stacked(alice, "2S TD 3H 7C 4D"), seat_of(alice)
    actions.make_move(first, Move.HIT)
    for move in (Move.HIT, Move.STAND):
        with pytest.raises(Stale):
            actions.make_move(second, move)
    assert seat_of(alice).game.round.moves == [Move.HIT]


@pytest.mark.parametrize(
    ("table", "practice", "is_guest"),
    [(VEGAS, True, False), (VEGAS, False, True), (replace(VEGAS, slug="custom"), False, False)],
)
def test_practice_guest_and_custom_rounds_reach_no_board(alice, table, practice, is_guest):
    alice.is_guest = is_guest
    actions.cash_out(play_rounds(sit(alice, table, practice=practice), 1))
    assert alice.winnings.count() == 0


def test_a_click_under_way_while_its_account_is_deleted_writes_nothing(alice):
    seat = play_rounds(sit(alice), 3)
    deletion.begin_deletion(alice)
    with pytest.raises(Stale):
        actions.deal(seat, dollars(5))
    deletion.finish_deletion(alice)
    assert not Round.objects.exists()
