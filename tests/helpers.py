"""Playing through the real services, for tests."""

from tables.engine import TABLES, Card, Move, dollars
from tables.engine.cards import PACK
from tables.models import Player
from tables.play.services import actions
from tables.play.services.seats import seat_of, sit_down

PASSWORD = "correct horse"


def make_player(name, **fields):
    return Player.objects.create_user(name, password=PASSWORD, **fields)


def sit(player, table="vegas", **options):
    return sit_down(player, TABLES.get(table, table), **options)


def stack(player, cards):
    """Put these cards next in the shoe: player, hole, player, upcard, then the draws.

    The shoe no longer follows from its seeds, so `audit` and `verify` reject it.
    """
    stack_shoe(seat_of(player).shoe, cards)
    return seat_of(player)


def stack_shoe(shoe, cards):
    order = shoe.to_deck().order
    for place, code in enumerate(cards.split(), shoe.position):
        wanted = PACK.index(Card.parse(code))
        found = next(i for i in range(place, len(order)) if order[i] % len(PACK) == wanted)
        order[place], order[found] = order[found], order[place]
    shoe.order, shoe.client_seed = order, shoe.client_seed or "stacked"
    shoe.save()


def play_stacked(player, cards, *moves, bet=10):
    """Deal these cards and make these moves. The round may be left open."""
    seat = stack(player, cards)
    actions.deal(seat, dollars(bet))
    for move in moves:
        actions.make_move(seat, Move(move))
    return seat


def by_the_book(seat):
    return actions.advice_for(seat).book


def play_rounds(seat, rounds, choose=by_the_book, bet=5, client_seed="test"):
    """Play whole rounds off the real shuffle."""
    for _ in range(rounds):
        actions.deal(seat, dollars(bet), client_seed)
        while seat.game.in_round:
            actions.make_move(seat, choose(seat))
    return seat
