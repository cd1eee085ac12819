"""The hole card and the shoe's order affect no byte sent to a player, a watcher or a stream."""

import re

import pytest
from django.db import transaction
from django.test import Client

from tables.engine import HOME6, VEGAS
from tables.models import Shoe
from tables.web import doorbell
from tests.helpers import HTMX, client_of

from .helpers import Party, press


def bytes_of(response):
    """Less the CSRF token's mask, and the ids that PostgreSQL does not take back at a rollback."""
    masked = r'(csrfmiddlewaretoken" value="|"revision" value="\d+\.|seen(?:=|" value=")\d+\.)\w+'
    return response.status_code, re.sub(masked, r"\1", response.getvalue().decode())


@pytest.mark.parametrize(
    ("terms", "upcard", "holes"),
    [
        (VEGAS, "AC", ["5D", "9D"]),
        (VEGAS, "TC", ["5D", "KD"]),
        (HOME6, "TC", ["5D", "AD"]),  # With no peek, even a blackjack must not show.
    ],
)
def test_nothing_sent_depends_on_the_hidden_cards(
    alice, bob, carol, terms, upcard, holes, clock, monkeypatch
):
    party = Party(alice, bob, carol, terms=terms, bots=True)
    clients = {player: client_of(player) for player in (alice, bob, carol)}
    party.leave(carol)
    monkeypatch.setattr(doorbell, "ring", lambda channel: sent.append(channel))
    runs, start = [], clock.now

    def look():
        for client in (*clients.values(), Client()):
            sent.append(bytes_of(client.get(party.url, {"seen": "0.0.0"}, headers=HTMX)))

    for hole in holes:
        sent, clock.now = [], start
        with transaction.atomic():
            # Cleo, Ada, Alice and Bob are dealt to. The rest of the shoe differs too.
            Shoe.objects.update(server_seed=hole * 32, client_seed="stacked")
            party.deal(f"TS 5S 4S 9S {hole} TH 6H 4H 9H {upcard} 9C 2S 3S", bob, alice)
            if party.room.offers_insurance:
                sent.append(bytes_of(press(clients[alice], party, alice, "insure")))
                party.move(bob, "decline")
            look()
            clock.wait(seconds=10)
            sent.append(bytes_of(press(clients[alice], party, alice, "split")))
            look()
            for url in (party.url, "/live/", "/history/", "/history/export.csv"):
                sent.append(bytes_of(clients[alice].get(url)))
            sent.append(bytes_of(clients[alice].get(party.room.shoe.get_absolute_url())))
            assert party.awaited == ["Alice"]
            transaction.set_rollback(True)
        runs.append(sent)
    assert "2 of spades" in str(runs[0])
    assert runs[0] == runs[1]
