"""The hole card, the order of the shoe and the server seed affect no byte of any response."""

import pytest
from django.db import transaction

from tables.engine import Event
from tables.models import Round
from tables.play.services.seats import seat_of
from tests.helpers import HTMX, body_of, play_stacked, sit, stack
from tests.play.at_the_table import click
from tests.web.routes import every_address


def hide_other_cards(player):
    """Give the open round another hole card, and its shoe another order and seed."""
    row, shoe = Round.objects.get(settled_at=None), seat_of(player).shoe
    hole = row.shoe_position + 1
    eight = next(i for i in range(shoe.position, 312) if shoe.order[i] % 52 == 7)
    shoe.order[hole], shoe.order[eight] = shoe.order[eight], shoe.order[hole]
    shoe.order[shoe.position :] = reversed(shoe.order[shoe.position :])
    shoe.server_seed = "f" * 64
    round = row.to_round()
    round.dealer.cards[0] = card = shoe.to_deck().in_play[1]
    round.steps = [s._replace(card=card) if s.action is Event.HOLE else s for s in round.steps]
    row.record = round.to_record()
    row.save(), shoe.save()


@pytest.mark.parametrize("practice", [False, True])
def test_no_page_depends_on_the_hidden_cards(alice, as_alice, practice):
    sit(alice, practice=practice)
    play_stacked(alice, "KS TD 6H 7C", "stand")
    play_stacked(alice, "2S 5D 3H TC 4D", "hit")
    addresses = every_address()
    for address in addresses:  # A drill's first visit draws a question, which then stays.
        as_alice.get(address)

    def look():
        pages = {url: body_of(as_alice.get(url)) for url in addresses}
        return pages | {"partial": body_of(as_alice.get("/table/", headers=HTMX))}

    before = look()
    hide_other_cards(alice)
    assert Round.objects.get(settled_at=None).record["dealer"] == "8S TC"
    assert look() == before


@pytest.mark.parametrize("table", ["vegas", "home6"])
@pytest.mark.parametrize("upcard", ["AC", "TC", "6C"])
def test_no_click_depends_on_the_hole_card(alice, as_alice, table, upcard):
    sit(alice, table, practice=True)
    # At a table with no peek, even a dealer blackjack must not show.
    holes = ["5D", "9D"] if table == "vegas" else ["5D", "KD", "AD"]
    moves = ["decline"] * (table == "vegas" and upcard == "AC") + ["split", "hit", "fold"]
    seen = []
    for hole in holes:
        with transaction.atomic():
            stack(alice, f"4S {hole} 4H {upcard} 2S 3S")
            clicks = [click(as_alice, alice, move, bet="10") for move in ["deal", *moves]]
            seen.append([body_of(response) for response in clicks])
            transaction.set_rollback(True)
    assert "3 of spades" in seen[0][-1][1]
    assert all(bodies == seen[0] for bodies in seen)
