"""Live play in history, in the exports, and under `verify` and the published script."""

import json
import re
import subprocess
import sys

import pytest
from django.conf import settings

from tables.accounts.services.deletion import delete_account
from tables.engine import HOME1, BlackjackError, format_cards
from tables.engine.verifying import verify
from tables.models import Round, Shoe
from tests.helpers import audit, exported, make_player, play_rounds, sit, words

from .helpers import Party


@pytest.fixture
def party(alice, bob):
    """Alice misses the first round, and Bob plays on after she has left."""
    party = Party(bob, terms=HOME1, clock=0)
    party.play_rounds(1, bob)
    party.sit(alice)
    party.play_rounds(6, alice, bob)
    party.leave(alice)
    party.bet(bob)
    return party


def run_published_script(export, tmp_path):
    docs = (settings.BASE_DIR / "docs/fairness.md").read_text()
    script = re.search(r"```python\n(.*?)```", docs, re.DOTALL)[1]
    (tmp_path / "export.json").write_text(json.dumps(export))
    command = [sys.executable, "-c", script, tmp_path / "export.json"]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def test_an_export_verifies_and_keeps_the_seed_of_a_shoe_that_others_still_use(party, as_alice):
    export, shoe = exported(as_alice), party.room.shoe
    assert (export["format"], verify(export)) == (2, (6, 1, 1))
    assert export["shoes"][-1]["dealt"] == format_cards(shoe.to_deck().discards)
    assert "Bob" not in json.dumps(export)
    for url in ("/history/export.json", "/history/export.csv", shoe.get_absolute_url()):
        response = as_alice.get(url)
        assert response.status_code == 200
        assert shoe.server_seed.encode() not in response.getvalue()


def test_deleting_an_account_leaves_the_others_history_verifiable(party, as_alice, bob, tmp_path):
    delete_account(bob)
    assert party.room.table.closed_at
    export = exported(as_alice)
    assert verify(export) == (6, 2, 0)
    assert run_published_script(export, tmp_path).stdout.count("fair") == 2
    export["shoes"][0]["sent_seeds"] = ["another"]
    assert "wrong client seed" in run_published_script(export, tmp_path).stderr


def test_a_shared_shoe_that_runs_out_within_a_round_verifies(as_alice, alice, bob, tmp_path):
    party = Party(alice, bob, terms=HOME1, clock=0)
    while Shoe.objects.count() == 1:
        party.bet(alice, bob, seed="958")  # found by search
        while (room := party.room).open_round:
            legal = room.game_of(seat := room.awaited[0]).legal_moves
            party.move(seat.player, "split" if "split" in legal else legal[0])
    assert Shoe.objects.earliest("pk").to_deck().refilled
    export = exported(as_alice)
    assert verify(export).rounds == alice.rounds.count()
    assert (run_published_script(export, tmp_path).returncode, audit()) == (0, [])


def test_solo_play_beside_a_live_seat_verifies(as_alice, alice):
    party = Party(alice)
    play_rounds(sit(alice), 2)
    assert verify(exported(as_alice)).rounds == 2
    party.play_rounds(2, alice)
    party.bet(alice)
    assert verify(exported(as_alice)).rounds == alice.rounds.settled().count()


FORGERIES = {
    "not the hash": lambda shoe, round: shoe["sent_seeds"].append("mine"),
    "cut card has come out": lambda shoe, round: shoe.pop("server_seed"),
    "shoe_position is recorded": lambda shoe, round: shoe["table_rounds"].pop(0),
    "no seat in any": lambda shoe, round: round.update(turn=4),
    "another bankroll": lambda shoe, round: round.update(turn=1 - round["turn"]),
    "net_cents is recorded": lambda shoe, round: round.update(net_cents=12345),
    "dealer is recorded": lambda shoe, round: round.update(dealer="AS"),
    r"seats\[0\].dealer_total": lambda shoe, round: shoe["table_rounds"][0]["seats"][0].update(
        dealer_total=2
    ),
    'needs "seats"': lambda shoe, round: shoe["table_rounds"][0].update(order=[9]),
    "whole number": lambda shoe, round: shoe["table_rounds"][0].update(bankrolls_cents=["1"]),
    "must be an object": lambda shoe, round: shoe.update(table_rounds=[1]),
}


def test_verify_names_what_was_changed_in_a_shared_shoe(party, as_alice):
    text = json.dumps(exported(as_alice))
    for message, forge in FORGERIES.items():
        export = json.loads(text)
        forge(export["shoes"][0], export["rounds"][0])
        with pytest.raises(BlackjackError, match=message):
            verify(export)


def test_history_shows_a_shared_shoe_only_to_those_it_dealt_to(party, as_alice, alice, bob, carol):
    shoe, session = Shoe.objects.earliest("pk"), alice.sessions.get()
    page = as_alice.get(shoe.get_absolute_url())
    assert shoe.server_seed in page.text
    assert "Without you" in page.text
    assert not any(f'"{row.get_absolute_url()}"' in page.text for row in bob.rounds.all())
    listed = as_alice.get(f"/history/sessions/{session.pk}/shoes/").context["page"]
    assert sum(shoe.played for shoe in listed) == 6
    assert "Live" in words(as_alice.get(session.get_absolute_url()))
    as_alice.force_login(carol)
    assert as_alice.get(shoe.get_absolute_url()).status_code == 404


def test_the_review_says_why_a_timeout_is_not_graded(as_alice, alice, clock):
    party = Party(alice)
    party.deal("TS 8D 6H TC", alice)
    clock.wait(seconds=25)
    assert party.awaited == ["Alice"]
    review = words(as_alice.get(alice.rounds.get().get_absolute_url()))
    assert "the table made this move" in review


def test_staff_find_live_play_but_no_secret(party, client, alice):
    client.force_login(make_player("Root", is_staff=True))
    table, session = party.room.table, alice.sessions.get()
    pages = [
        "livetable/?q=bo",
        f"livetable/{table.pk}/change/",
        f"session/{session.pk}/change/",
        f"round/{Round.objects.latest('pk').pk}/change/",
        *(f"shoe/{shoe.pk}/change/" for shoe in Shoe.objects.all()),
    ]
    for page in pages:
        response = client.get(f"/admin/tables/{page}")
        assert response.status_code == 200
        assert table.shoe.server_seed not in response.text
        assert table.code not in response.text
    for query in (
        f"player={alice.pk}",
        f"session={session.pk}",
        f"livetable={table.pk}",
        "q=Alice",
    ):
        assert client.get(f"/admin/tables/shoe/?{query}").context["cl"].result_count == 2
