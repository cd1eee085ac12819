"""Each casino rule, played at the site's tables and followed into the history."""

import pytest

from tables.engine import Move, Rules, Table, dollars
from tables.engine.verifying import verify
from tables.models import CUSTOM, Shoe
from tables.play.services import actions
from tests.helpers import audit, client_of, exported, make_player, play_rounds, sit, stack, words
from tests.history.helpers import greedily
from tests.live.helpers import Party
from tests.play.at_the_table import click

NO_PEEK = {"dealer_peeks": False}
NO_HOLE = NO_PEEK | {"no_hole_card": True}
CASINO_RULES = {
    "no hole card": NO_HOLE,
    "early surrender, and insurance with no peek": NO_PEEK,
    "no surrender against an ace": {"no_surrender_against_ace": True},
    "double on 10 and 11": {"double": "10-11"},
    "hit split aces": {"hit_split_aces": True},
    "charlie": {"charlie": 5},
    "7:5": {"blackjack_pays": "7:5"},
    "1:1": {"blackjack_pays": "1:1"},
    "continuous shuffler": {"reshuffle_at": "0"},
    "deep cut": {"reshuffle_at": "7/8"},
}


def local(changes):
    return Table(CUSTOM, "Local", Rules(decks=1, max_hands=2, **changes))


@pytest.fixture
def boss(db):
    return client_of(make_player("Boss", is_staff=True))


def adventurous(game):
    """Makes the rare moves: surrenders the worst hands, and takes every card on the rest."""
    wanted = [Move.INSURE, Move.SPLIT]
    wanted += {15: [Move.SURRENDER], 16: [Move.SURRENDER], 11: [Move.DOUBLE]}.get(
        game.round.hand.total, []
    )
    wanted += [Move.HIT] * (game.round.hand.total < 18) + [Move.STAND]
    return next(move for move in wanted if move in game.legal_moves)


@pytest.mark.parametrize("changes", CASINO_RULES.values(), ids=CASINO_RULES)
def test_a_rule_is_played_reviewed_exported_verified_and_audited(changes, alice, as_alice, boss):
    table = local(changes)
    actions.cash_out(play_rounds(sit(alice, table), 8, lambda seat: adventurous(seat.game)))
    party = Party(alice, terms=table, clock=0, bots=True, bot_pace=0)
    for _ in range(4):
        party.bet(alice)
        while (room := party.room).open_round:
            party.move(alice, adventurous(room.game_of(room.seat_of(alice.pk))))
    assert "Local" in words(as_alice.get(party.url))
    party.leave(alice)

    for row in alice.rounds.order_by("pk")[::3]:
        assert "Local session" in words(as_alice.get(row.get_absolute_url()))
    assert "Local" in words(boss.get(f"/admin/tables/round/{row.pk}/change/"))
    assert len(as_alice.get("/history/export.csv").getvalue().splitlines()) == 1 + 12
    export = exported(as_alice)
    assert {Rules(**session["rules"]) for session in export["sessions"]} == {table.rules}
    assert verify(export).rounds == 12
    assert audit() == []


@pytest.mark.parametrize(
    ("changes", "cards", "moves", "net", "on_the_felt", "in_the_history"),
    [
        (NO_HOLE, "TS 9D 6H KC", "hit", -10, "In play 4", "shows the 9 of diamonds"),
        (NO_HOLE, "6S TD 5H 9C AS", "double", -20, "has blackjack", "draws the ace of spades"),
        (NO_HOLE, "AS AD KH 5C", "insure", 10, "took even money", "You take even money."),
        (NO_PEEK, "TS AD 6H KC", "surrender", -5, "keep half", "returns half the bet"),
        (NO_PEEK, "TS KD 6H AC 9S", "insure hit", 0, "Insurance pays $10", "It pays 2:1."),
        ({"charlie": 5}, "2S TD 3H KC 2D 4C 3S", "hit hit hit", 10, "Charlie!", "A Charlie wins"),
        (
            NO_HOLE | {"charlie": 5},
            "2S TD 3H 2D 4C 3S AS",
            "hit hit hit",
            -10,
            "Dealer has blackjack",
            "blackjack beats a Charlie",
        ),
        (
            {"hit_split_aces": True},
            "AS TD AH 7C 2S 5S 9D",
            "split hit stand stand",
            20,
            "win on 18, win on 20",
            "Hand 1 gets the 5 of spades",
        ),
        ({"blackjack_pays": "7:5"}, "AS TD KH 7C", "", 14, "You win $14", "Blackjack pays 7:5"),
        ({"blackjack_pays": "1:1"}, "AS 7D KH AC", "insure", 5, "is lost", "You take insurance."),
    ],
)
def test_the_felt_the_history_and_the_admin_tell_what_the_rule_did(
    alice, as_alice, boss, changes, cards, moves, net, on_the_felt, in_the_history
):
    sit(alice, local(changes))
    stack(alice, cards)
    felt = click(as_alice, alice, "deal", bet="10")
    if changes.get("no_hole_card"):
        assert "face-down card" not in felt.text
    for move in moves.split():
        felt = click(as_alice, alice, move)
    row = alice.rounds.get()
    assert row.net == dollars(net)
    assert on_the_felt in words(felt)
    assert in_the_history in words(as_alice.get(row.get_absolute_url()))
    assert in_the_history in words(boss.get(f"/admin/tables/round/{row.pk}/change/"))


def test_a_continuous_shuffler_has_no_cut_card(alice, as_alice):
    seat = play_rounds(sit(alice, local({"reshuffle_at": "0"})), 2, greedily)
    felt, shoes = as_alice.get("/table/"), as_alice.get(f"{seat.session.get_absolute_url()}shoes/")
    assert "Shuffled for the next round." in words(felt)
    assert 'class="cut"' not in felt.text
    assert words(shoes).count("shuffles after every round") == 2
    assert "cut card" not in words(shoes)


def test_a_full_table_that_shuffles_early_does_not_blame_the_cut_card(alice, as_alice):
    party = Party(alice, terms=local({"reshuffle_at": "7/8"}), clock=0, bots=True, bot_pace=0)
    party.play_rounds(2, alice)
    assert set(Shoe.objects.values_list("reason", flat=True)) == {"first", Shoe.Reason.TOO_FEW}
