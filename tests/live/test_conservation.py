"""Whatever people do, and in whatever order, no chip and no card is made or lost."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from tables.engine import EUROPE, HOME1, PACK, VEGAS, BlackjackError, Rules, Stakes, Table
from tables.live.services import actions, seating
from tables.models import LiveRound, LiveTable, Round, Session
from tables.play.services.seats import Stale
from tests.helpers import audit, make_player

from .helpers import Party

TABLES = [
    VEGAS,
    HOME1,
    replace(EUROPE, slug="custom", stakes=Stakes(4000, 500, 2000)),  # where people go broke
    Table("custom", "Custom", Rules(decks=1, max_hands=2, charlie=5, reshuffle_at="7/8")),
]


def act_at_random(party, room, people, clock, rng):
    player, roll = rng.choice(people), rng.random()
    awaited = [seat for seat in room.awaited if not seat.is_bot]
    if awaited and roll < 0.62:
        seat = rng.choice(awaited)
        if room.open_round:
            party.move(seat.player, rng.choice(room.game_of(seat).legal_moves))
        else:
            sides = {kind: 300 for kind in room.terms.side_bets if rng.random() < 0.4}
            party.bet(seat.player, amount=rng.choice([5, 10, 20]), seed=str(rng.random()), **sides)
    elif roll < 0.76:
        clock.wait(seconds=rng.choice([2, 2, 12, 12, 25, 200]))
    elif roll < 0.88:
        party.sit(player)
    elif roll < 0.91:
        party.leave(player)
    else:
        party.do(rng.choice([seating.add_bots, seating.buy_in, actions.sit_out]), player)
        party.bet(player)


def assert_conserved(room):
    deck, round = room.deck, room.open_round and room.game.round
    assert Counter(deck.shoe + deck.in_play + deck.discards) == Counter(PACK * deck.packs)
    if round:
        hands = [round.dealer, *(hand for own in round.seats for hand in own.hands)]
        assert Counter(card for hand in hands for card in hand.cards) == Counter(deck.in_play)
        chips = [seat.bankroll - seat.net for seat in room.game.seats]
        assert chips == room.open_round.bankrolls
    assert sum(seat.is_host for seat in room.seats) == (0 if room.table.closed_at else 1)
    assert room.shoe.is_retired == bool(room.table.closed_at)


@pytest.mark.parametrize("seed", range(len(TABLES)))
def test_chips_and_cards_are_conserved_through_joins_leaves_and_timeouts(alice, clock, seed):
    rng, people = Random(seed), [alice, *(make_player(f"P{number}") for number in range(5))]
    room = None
    for _ in range(170):
        if room is None or room.table.closed_at:
            party = Party(*rng.sample(people, 3), terms=TABLES[seed], clock=10)
            room = party.room
        with suppress(BlackjackError, Stale):
            act_at_random(party, room, people, clock, rng)
        assert_conserved(room := party.room)

    clock.wait(hours=1)
    assert_conserved(party.room)
    assert not LiveTable.objects.filter(closed_at=None).exists()
    for session in Session.objects.all():
        won = sum(row.to_round().net for row in session.rounds.all())
        assert (session.is_open, session.bankroll) == (False, session.starting_bankroll + won)
    assert LiveRound.objects.count() >= 8
    assert any(made.away for row in Round.objects.all() for made in row.to_decisions())
    assert audit() == []
