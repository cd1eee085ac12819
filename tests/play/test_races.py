"""Threads on a real database file, or on PostgreSQL."""

from contextlib import suppress
from functools import partial

import pytest

from tables.accounts.services import credentials
from tables.engine import Move, dollars
from tables.models import Round, Session, Shoe
from tables.play.services import actions
from tables.play.services.seats import AlreadySeated, Stale, seat_of
from tables.web import limits
from tests.helpers import PASSWORD, at_once, play_stacked, sit

pytestmark = pytest.mark.django_db(transaction=True)
COPIES = 8


def race(act, prepare=lambda: None, loses=Stale):
    """The results of the copies that went through. All are prepared before any acts."""
    results = []

    def copy(prepared):
        with suppress(loses):
            results.append(act(prepared))

    at_once([partial(copy, prepare()) for _ in range(COPIES)])
    return results


def test_copies_of_a_move_apply_once(alice):
    sit(alice)
    play_stacked(alice, "6S TD 5H 7C 9S")
    assert len(race(lambda seat: actions.make_move(seat, Move.DOUBLE), lambda: seat_of(alice))) == 1
    session = Session.objects.get()
    assert (session.bankroll, session.wins, session.rounds_played) == (dollars(1020), 1, 1)


def test_copies_of_a_deal_take_one_bet(alice):
    sit(alice)
    assert len(race(lambda seat: actions.deal(seat, dollars(10), "x"), lambda: seat_of(alice))) == 1
    assert Round.objects.count() == 1


@pytest.mark.parametrize(("act", "shoes"), [(actions.shuffle, 2), (actions.cash_out, 1)])
def test_copies_of_a_shuffle_or_a_cash_out_apply_once(alice, act, shoes):
    sit(alice)
    play_stacked(alice, "KS 9D QH 9C", "stand")
    assert len(race(act, lambda: seat_of(alice))) == 1
    assert Shoe.objects.count() == shoes


def test_a_player_gets_one_seat(alice):
    assert len(race(lambda _: sit(alice), loses=AlreadySeated)) == 1


def test_a_name_goes_to_one_player():
    assert (
        len(race(lambda _: credentials.sign_up("Bob", PASSWORD), loses=credentials.NameTaken)) == 1
    )


def test_a_rate_limit_is_exact():
    waits = race(lambda _: limits.spend(limits.Limit("tries", 3, 10**9), "somebody"))
    assert waits.count(0) == 3
