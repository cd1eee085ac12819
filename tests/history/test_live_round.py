"""The review of a round that was played at a live table."""

import pytest
from django.test import Client

from tests.helpers import make_player, play_stacked, sit
from tests.live.helpers import Party


@pytest.fixture
def party(alice):
    """Bob splits before Alice's turn, and Carol hits after it."""
    bob, carol = make_player("Bob"), make_player("Carol")
    party = Party(alice, bob, carol, clock=0)
    party.deal("8S TS 5C 9D 8H 2H 6C 7C KS QS 4S 9H 8D", bob, alice, carol)
    for player, moves in [(bob, "split stand stand"), (alice, "hit stand"), (carol, "hit stand")]:
        for move in moves.split():
            party.move(player, move)
    return party


def other_seats(page):
    return {
        seat.name: [(spot.total, spot.outcome) for spot in seat.hands]
        for seat in page.context["neighbours"]
    }


def test_each_step_shows_the_other_seats_as_they_lay_then(party, as_alice, alice):
    address = alice.rounds.get().get_absolute_url()
    for step in (1, 2):
        assert other_seats(as_alice.get(address, {"step": step})) == {
            "Seat 1": [("18", None), ("18", None)],
            "Seat 3": [("11", None)],
        }
    assert other_seats(as_alice.get(address, {"step": 3}))["Seat 3"] == [("20", None)]
    assert other_seats(as_alice.get(address)) == {
        "Seat 1": [("18", "win"), ("18", "win")],
        "Seat 3": [("20", "win")],
    }


def test_a_shared_link_shows_their_cards_and_none_of_their_names(party, as_alice, alice):
    share = f"{alice.rounds.get().get_absolute_url()}share/"
    page = Client().get(as_alice.post(share, follow=True).context["link"]).text
    assert "9 of hearts" in page
    assert not any(secret in page for secret in ("Bob", "Carol", party.code))


def test_back_to_the_table_leads_to_the_table_of_that_session(party, as_alice, alice):
    live = alice.rounds.get()
    sit(alice)
    solo = play_stacked(alice, "TH 9D QH 8D", "stand").round_row

    def ways_back(row):
        pages = (as_alice.get(it.get_absolute_url()) for it in (row, row.session))
        return {page.context["table_url"] for page in pages}

    assert (ways_back(live), ways_back(solo)) == ({party.url}, {"/table/"})
    assert f'href="{party.url}">Back to the table' in as_alice.get(live.get_absolute_url()).text
    party.leave(alice)
    assert ways_back(live) == {""}
