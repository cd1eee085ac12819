import csv
import io

from tables.engine import Move, Rules, Table
from tables.models import CUSTOM
from tables.play.services import actions
from tests.helpers import play_rounds, sit

DEEP = Table(CUSTOM, "Deep", Rules(decks=1, dealer_always_plays=True, reshuffle_at="4/5"))


def greedily(seat):
    """Takes every card on offer, and so makes many errors."""
    wanted = (Move.SPLIT, Move.HIT, Move.DECLINE, Move.STAND)
    return next(move for move in wanted if move in seat.game.legal_moves)


def run_out_a_shoe(player):
    """As a test's first session, this empties the shoe in its seventh round."""
    seat = play_rounds(sit(player, DEEP), 7, greedily, client_seed="refill 23")
    assert seat.round_row.shoe.to_deck().refilled
    return seat


def finished_session(player, table="vegas", rounds=1, **how):
    seat = play_rounds(sit(player, table), rounds, **how)
    actions.cash_out(seat)
    return seat.session


def lines_of(client, name="export"):
    text = client.get(f"/history/{name}.csv").getvalue().decode("utf-8-sig")
    return list(csv.DictReader(io.StringIO(text, newline="")))
