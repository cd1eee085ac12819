"""Side bets at a live table: each player's own choice, paid at the deal."""

from tables.engine import HOME6, SideBet
from tables.engine.verifying import verify
from tables.live.services import actions
from tests.helpers import audit, client_of, exported, words

from .helpers import Party, press

BOTH = {"side_bet": list(SideBet)}


def test_they_are_off_until_a_player_turns_them_on_for_themselves(as_alice, alice, bob):
    party = Party(alice, bob)
    page = as_alice.get(party.url)
    assert 'name="side_bet"' in page.text
    assert 'name="pairs"' not in page.text
    page = press(as_alice, party, alice, "side-bets", **BOTH)
    assert 'name="pairs"' in page.text
    assert 'name="bet-left"' not in page.text
    assert 'name="pairs"' not in client_of(bob).get(party.url).text
    home = Party(alice, terms=HOME6)
    assert 'name="pairs"' not in as_alice.get(home.url).text
    assert "no side bets" in words(press(as_alice, home, alice, "deal", bet="10", pairs="1"))


def test_they_pay_at_the_deal_though_the_hand_pushes(as_alice, alice, bob):
    party = Party(alice, bob)
    party.stack("TS 9H 8D 6H 9D TC")
    assert "$2" in words(press(as_alice, party, alice, "deal", bet="10", pairs="2", three="3"))
    party.bet(bob)
    assert party.seat(alice).bankroll == 100000 - 1500 + 2600
    party.stand_all()
    row = alice.rounds.get()
    assert (row.bet, row.net, row.session.bankroll, bob.rounds.get().net) == (
        1000,
        2100,
        102100,
        -1000,
    )
    assert "Perfect Pairs" in words(as_alice.get(row.get_absolute_url()))
    assert client_of(bob).get(bob.rounds.get().get_absolute_url()).status_code == 200


def test_a_bet_that_was_taken_back_leaves_no_side_bet(alice, bob):
    party = Party(alice, bob)
    party.bet(alice, pairs=500)
    party.do(actions.sit_out, alice)
    party.bet(alice, bob)
    assert alice.rounds.get().to_round().side_bets == []


def test_too_much_or_a_second_hand_is_refused_with_the_reason(as_alice, alice):
    party = Party(alice)
    assert "takes $1 to $10" in words(press(as_alice, party, alice, "deal", bet="10", pairs="11"))
    two = {"bet": "10", "bet-left": "10"}
    assert "one hand to each player" in words(press(as_alice, party, alice, "deal", **two))
    assert not alice.rounds.exists()


def test_audit_and_verify_follow_them_for_the_bettor_and_the_neighbour(as_alice, alice, bob):
    party = Party(alice, bob)
    for _ in range(4):
        party.bet(alice, **dict.fromkeys(SideBet, 200))
        party.bet(bob)
        assert audit() == []
        party.stand_all()
    party.leave(alice)
    party.leave(bob)
    assert audit() == []
    assert [verify(exported(it)).rounds for it in (as_alice, client_of(bob))] == [4, 4]
