"""Presses that really arrive at once, each on a connection of its own."""

from contextlib import suppress
from functools import partial

import pytest
from django.db import connection

from tables.engine import IllegalMove, Move, dollars
from tables.live.room import Room
from tables.live.services import actions, seating
from tables.live.services.advancing import advance
from tables.play.services.seats import Stale
from tests.helpers import at_once, audit, make_player

from .helpers import Party

pytestmark = pytest.mark.django_db(transaction=True)


def may_lose(act, *args):
    with suppress(Stale, IllegalMove):
        return act(*args)


def test_of_many_who_sit_and_bet_at_once_five_are_seated_and_every_bet_counts(alice):
    party, others = Party(alice), [make_player(f"P{number}") for number in range(6)]
    at_once([partial(may_lose, seating.sit, party.room, it, it.username) for it in others])
    people = [seat.player for seat in party.room.seats]
    at_once(
        [partial(actions.bet, party.room, it, party.revision(it), dollars(5), "s") for it in people]
    )
    assert len(party.room.game.seats) == 5
    assert audit() == []


def test_a_move_and_several_workers_timeouts_make_one_move(alice, bob, clock):
    party = Party(alice, bob)
    party.deal("TS KS 8D 6H QH TC", alice, bob)
    revision, rooms = party.revision(bob), [party.room for _ in range(6)]
    clock.wait(seconds=23)
    moves = [
        partial(may_lose, actions.make_move, it, bob, revision, Move.STAND) for it in rooms[:3]
    ]
    at_once([*moves, *(partial(advance, room, clock.now) for room in rooms[3:])])
    assert (len(bob.rounds.get().decisions), party.awaited) == (1, ["Alice"])


def test_a_press_between_the_reads_of_a_room_leaves_it_whole(alice, bob):
    party, pressed = Party(alice, bob), []
    party.bet(alice)
    before = party.room.table

    def press_first(execute, sql, *arguments):
        if "tables_liveseat" in sql and not pressed:
            pressed.append(True)
            party.deal("TS KS 8D 6H QH TC", bob)
        return execute(sql, *arguments)

    with connection.execute_wrapper(press_first):
        room = Room.load(party.code)
    assert room.table.revision == before.revision + 1
    assert [seat.name for seat in room.awaited] == ["Bob"]
