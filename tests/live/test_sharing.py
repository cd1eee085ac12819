"""The pages at a table share the room that the last press left."""

import secrets
from random import Random

from tables.engine import HOME1
from tables.live.room import Room
from tables.live.services import advancing
from tests.helpers import HTMX, client_of

from .helpers import Party, bytes_of, press


def redraw(client, party):
    return bytes_of(client.get(party.url, {"seen": "0.0.0"}, headers=HTMX))


def test_a_shared_room_is_drawn_like_one_that_is_read_afresh(alice, bob, clock, monkeypatch):
    party, rng = Party(alice, bob, terms=HOME1, bots=True), Random(1)
    clients = {player: client_of(player) for player in (alice, bob)}
    monkeypatch.setattr(secrets, "token_hex", lambda size: "suggested")  # as a fresh shoe's seed
    for _ in range(25):
        room = party.room
        if seat := next((seat for seat in room.awaited if not seat.is_bot), None):
            action = rng.choice(room.game_of(seat).legal_moves or ["deal"])
            press(clients[seat.player], party, seat.player, action, bet="10")
        else:
            clock.wait(seconds=5)
        shared = [redraw(client, party) for client in clients.values()]
        monkeypatch.setattr(advancing, "_shared", {})
        assert shared == [redraw(client, party) for client in clients.values()]
    assert party.room.table.shoes.count() > 1


def test_after_a_press_the_others_read_no_room_until_the_table_moves_on(alice, bob, monkeypatch):
    party, watcher = Party(alice, bob), client_of(bob)
    press(client_of(alice), party, alice, "deal", bet="35")
    with monkeypatch.context() as patch:
        patch.delattr(Room, "load")
        assert "$35" in redraw(watcher, party)[1]
    party.leave(alice)  # as in another worker, which shares nothing with this one
    assert "$35" not in redraw(watcher, party)[1]


def test_only_the_latest_rooms_are_kept(alice, bob, carol, monkeypatch):
    monkeypatch.setattr(advancing, "_shared", rooms := {})
    monkeypatch.setattr(advancing, "MOST_SHARED", 2)
    first, second, third = (Party(player).room for player in (alice, bob, carol))
    for room in (first, second, first, third):
        advancing.share(room)
    assert list(rooms.values()) == [first, third]
