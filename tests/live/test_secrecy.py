"""The hole card and the shoe's order affect no byte sent to a player, a watcher or a stream."""

import asyncio
import re
from contextlib import contextmanager
from io import StringIO

import pytest
from django.core.management import call_command
from django.db import connection, transaction
from django.test import Client

from blackjack_site.front import streams
from tables.engine import HOME6, VEGAS
from tables.models import Shoe
from tables.web import doorbell
from tests.helpers import HTMX, client_of
from tests.hosting.visits import Visit

from .helpers import Party, bytes_of, press


def take_back_ids():
    """PostgreSQL does not do so at a rollback, and a page carries its round's."""
    if statements := call_command("sqlsequencereset", "tables", "--no-color", stdout=StringIO()):
        with connection.cursor() as cursor:
            # Less its BEGIN and COMMIT, which would end the test's own transaction.
            cursor.execute("\n".join(statements.splitlines()[1:-1]))


@contextmanager
def listening(clients, url, monkeypatch):
    """Open the stream that each client's page names. Gives the list of all that they are sent.

    A ring goes straight to the worker, as the watcher would take it there after a commit.
    """
    pages = [client.get(url, **{doorbell.HAS_STREAMS: True}).text for client in clients]
    addresses = [re.search('data-doorbell="([^"]+)', page)[1] for page in pages]
    worker, heard = streams.Streams(most=10), [*addresses]

    async def connect():
        visits = [Visit(worker.serve, address) for address in addresses]
        heard.extend([await visit.read() for visit in visits])
        return visits

    def hear():
        heard.extend(loop.run(visit.piece()) for visit in visits)

    def ring(channel, revision):
        worker.ring([f"{channel} {revision}"])
        hear()

    with asyncio.Runner() as loop, monkeypatch.context() as patch:
        patch.setattr(streams, "HEARTBEAT_SECONDS", None)  # It would depend on the machine's speed.
        patch.setattr(doorbell, "ring", ring)
        visits = loop.run(connect())
        hear()
        yield heard
        worker.close()
        hear()
    assert heard[-len(visits) :] == [b""] * len(visits), "A stream had more to say."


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
    everyone = [*clients.values(), Client()]
    runs, start = [], clock.now

    def look():
        for client in everyone:
            sent.append(bytes_of(client.get(party.url, {"seen": "0.0.0"}, headers=HTMX)))

    for hole in holes:
        sent, clock.now = [], start
        take_back_ids()
        with transaction.atomic(), listening(everyone, party.url, monkeypatch) as heard:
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
        assert str(heard).count("data: ring") >= 4 * len(everyone)
        runs.append((sent, heard))
    assert "2 of spades" in str(runs[0])
    assert runs[0] == runs[1]
