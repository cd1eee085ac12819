"""`audit` and `prune` over shared shoes, and what a deleted account leaves behind."""

import pytest
from django.core.management import call_command
from django.db.models import F

from tables.accounts.services.deletion import delete_account
from tables.engine import HOME1
from tables.models import LiveRound, LiveSeat, LiveTable, Round, Shoe
from tests.helpers import audit

from .helpers import Party


@pytest.fixture
def party(alice, bob):
    party = Party(alice, bob, terms=HOME1, bots=True, bot_pace=0)
    party.play_rounds(3, alice, bob)
    return party


def swap_a_bots_cards():
    row = LiveRound.objects.earliest("pk")
    row.record["seats"][0]["hands"][0]["cards"] = "AS AS"
    row.save()


@pytest.mark.parametrize(
    ("damage", "report"),
    [
        (swap_a_bots_cards, "seats[0].hands[0].cards is recorded as"),
        (lambda: LiveRound.objects.update(record=[]), "does not replay"),
        (lambda: LiveRound.objects.earliest("pk").delete(), "no seat in a round"),
        (lambda: Shoe.objects.update(sent_seeds=["other"]), "client_seed is"),
        (lambda: Shoe.objects.update(retired_at=None), "is_retired is False"),
        (lambda: Round.objects.update(turn=0), "does not replay"),
        (lambda: Round.objects.update(net=F("net") + 1), "net is"),
        (lambda: LiveSeat.objects.update(bankroll=1), "bankroll is 1"),
    ],
)
def test_audit_finds_damage(party, damage, report):
    assert audit() == []
    damage()
    assert any(report in line for line in audit())


def test_a_deleted_accounts_hand_stands_and_nothing_names_them(party, alice, bob):
    while not (party.bet(alice, bob) or party.awaited == ["Alice"]):
        party.stand_all()
    delete_account(alice)
    assert "Alice" not in party.names
    party.stand_all()
    assert party.seat(bob).is_host
    assert bob.rounds.settled().count() == LiveRound.objects.count()
    assert audit() == []


def test_prune_deletes_a_closed_table_once_it_is_in_nobodys_history(party, alice, bob, clock):
    party.leave(bob)
    party.leave(alice)
    clock.wait(days=2)
    delete_account(alice)
    call_command("prune")
    assert LiveTable.objects.exists()
    delete_account(bob)
    call_command("prune")
    assert not any(model.objects.exists() for model in (LiveTable, Shoe, LiveRound))
