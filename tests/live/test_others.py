"""When only other seats have moved, a page is sent only them."""

import html
import re
import secrets
from contextlib import suppress
from random import Random

from django.test import Client

from tables.engine import EUROPE, BlackjackError
from tables.play.services.seats import Stale
from tests.helpers import HTMX, client_of, make_player, words
from tests.play.at_the_table import beats

from .helpers import Party, bytes_of
from .test_conservation import act_at_random

SENT_AGAIN = [
    r'<div class="seat(?! mine)[ "].*?(?=<div class="seat[ "]|<dl id="score")',
    r'<div class="pile .*?</div>',
    r'<p class="(clock|waiting).*?</p>',
    r'<div id="(bell|announcer)".*?</div>',
]
# What goes by the time alone, and the others' chips under Seats, which wait for the next drawing.
LEFT_TO_AGE = [r'data-after="\d+"( hidden)?', r'<b class="late">.*?</b>']


def next_redraw(page):
    return html.unescape(re.search(r'hx-get="(\?seen=.*?)"', page.text)[1])


def own_part(page):
    return " ".join(
        re.sub("|".join(SENT_AGAIN + LEFT_TO_AGE), "", bytes_of(page)[1], flags=re.S).split()
    )


def test_another_seats_card_comes_alone_and_needs_no_login(as_alice, alice, bob, queries_of):
    party = Party(alice, bob)
    party.deal("5S KS 8D 6H QH 9C 2C", alice, bob)
    address = party.url + next_redraw(as_alice.get(party.url))
    party.move(bob, "hit")
    page = as_alice.get(address, headers=HTMX)
    assert (page["HX-Reswap"], beats(page)) == ("none", ["2C"])
    assert "Bob’s turn" in words(page)
    assert page.text == Client().get(address, headers=HTMX).text
    assert "csrf" not in page.text
    assert "#8D" not in page.text
    assert queries_of(lambda: as_alice.get(address, headers=HTMX)) == 1

    party.move(bob, "stand")
    assert "Your turn." in words(page := as_alice.get(address, headers=HTMX))
    assert "HX-Reswap" not in page
    assert "Watching" in words(Client().get(address, headers=HTMX))


def test_whatever_is_not_sent_has_not_changed(as_alice, alice, clock, monkeypatch):
    monkeypatch.setattr(secrets, "token_hex", lambda size: "suggested")  # as a fresh shoe's seed
    rng, people = Random(3), [alice, *(make_player(f"P{number}") for number in range(4))]
    party, client, spared = Party(*people[:4], terms=EUROPE, clock=60), client_of(alice), 0
    page = client.get(party.url, headers=HTMX)
    for _ in range(90):
        with suppress(BlackjackError, Stale):
            act_at_random(party, party.room, people, clock, rng)
        redraw = client.get(party.url + next_redraw(page), headers=HTMX)
        before, page = page, client.get(party.url, headers=HTMX)
        if "HX-Reswap" in redraw:
            spared += 1
            assert own_part(page) == own_part(before)
            assert next_redraw(redraw) == next_redraw(page)
    assert spared > 15
