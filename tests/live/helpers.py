"""A live table, played through the real services."""

import re

from tables.engine import Bet, Move, dollars
from tables.live.services import actions, seating
from tables.live.services.advancing import look
from tests.helpers import HTMX, stack_shoe

# Bob sits before Alice. He has 16, she has 20, and the dealer 18.
ROUND = "TS KS 8D 6H QH TC 9C"


def press(client, party, player, action, headers=HTMX, **fields):
    form = {"action": action, "revision": party.revision(player), **fields}
    return client.post(party.url, form, headers=headers)


def bytes_of(response):
    """Less the CSRF token's mask."""
    masked = r'(csrfmiddlewaretoken" value=")\w+'
    return response.status_code, re.sub(masked, r"\1", response.getvalue().decode())


class Party:
    """People sit in the middle first, then to its left, then to its right."""

    def __init__(self, host, *guests, **options):
        room = seating.open_table(host, host.username, **options)
        self.code, self.url = room.table.code, room.table.get_absolute_url()
        for guest in guests:
            self.sit(guest)

    @property
    def room(self):
        """As somebody who looks now would find it."""
        return look(self.code)

    def seat(self, player):
        return self.room.seat_of(player.pk)

    def revision(self, player):
        room = self.room
        return room.revision_of(room.seat_of(player.pk))

    def do(self, service, player, *args):
        return service(self.room, player, *args)

    def sit(self, player):
        return self.do(seating.sit, player, player.username)

    def leave(self, player):
        return self.do(seating.leave, player)

    def bet(self, *players, amount=10, seed="test", **side_bets):
        for player in players:
            self._press(actions.bet, player, Bet(dollars(amount), side_bets), seed)

    def move(self, player, move):
        return self._press(actions.make_move, player, Move(move))

    def _press(self, action, player, *args):
        room = self.room
        return action(room, player, room.revision_of(room.seat_of(player.pk)), *args)

    def stack(self, cards):
        """In the order of the deal: a card each, the hole card, a card each, the upcard."""
        stack_shoe(self.room.shoe, cards)

    def deal(self, cards, *players):
        self.stack(cards)
        self.bet(*players)

    def stand_all(self):
        while (room := self.room).open_round:
            self.move(room.awaited[0].player, "decline" if room.offers_insurance else "stand")

    def play_rounds(self, rounds, *players):
        """Off the real shuffle. With bots, open the table with `bot_pace=0`."""
        for _ in range(rounds):
            self.bet(*players)
            self.stand_all()

    @property
    def awaited(self):
        return [seat.name for seat in self.room.awaited]

    @property
    def names(self):
        return [seat.name for seat in self.room.seats]
