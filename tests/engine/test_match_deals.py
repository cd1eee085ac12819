from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from tables.engine import DOWNTOWN, EUROPE, VEGAS, BlackJackGame, Malformed, Rules, Seeds
from tables.engine.cards import format_cards
from tables.engine.match_deals import MatchDealer, MatchFormat, chart_row, put_back, turned_up
from tests.engine.helpers import reference

HARD, COUNTING = MatchFormat.HARD, MatchFormat.COUNTING
CELLS = reference("deals.jsonl")[0]["hard_cells"]


def decks(format, rules, rounds=30):
    dealer = MatchDealer(format, rules, CELLS)
    return [dealer.next_deck(Seeds(f"server {n}", "client")) for n in range(rounds)]


@pytest.mark.parametrize("case", reference("deals.jsonl"), ids=lambda case: case["format"])
def test_the_reference_deals(case):
    rules = Rules(decks=case["decks"], reshuffle_at=case.get("reshuffle_at", "3/4"))
    dealer = MatchDealer(MatchFormat(case["format"]), rules, case.get("hard_cells", ()))
    dealt = [dealer.next_deck(Seeds(seed, case["client_seed"])) for seed in case["server_seeds"]]
    assert [format_cards(deck.shoe[:12]) for deck in dealt] == case["first_cards"]


@pytest.mark.parametrize("table", [DOWNTOWN, replace(EUROPE, rules=replace(EUROPE.rules, decks=1))])
def test_a_hard_hand_opens_on_a_cell_that_the_last_nine_did_not(table):
    cells = []
    for deck in decks(HARD, table.rules):
        assert sorted(deck.order) == list(range(deck.size))
        round = BlackJackGame(table, deck).deal(1000)
        section, row = chart_row(round.hands[0].values)
        cell = f"{section}-{row}-{round.upcard.value}"
        assert cell in CELLS
        assert cell not in cells[-9:]
        cells.append(cell)


@pytest.mark.parametrize("seed", range(4))
def test_what_a_counter_has_seen_leaves_the_next_rounds_shoe_however_they_play(seed):
    rng, unseen = Random(seed), None
    for deck in decks(COUNTING, DOWNTOWN.rules):
        if deck.position:
            assert Counter(deck.shoe) == unseen
        unseen = Counter(deck.shoe)
        game = BlackJackGame(DOWNTOWN, deck)
        game.deal(1000)
        while game.in_round:
            game.play(rng.choice(game.legal_moves))
        unseen.update(put_back(deck))
        unseen.subtract(deck.in_play + turned_up(deck))
        unseen = +unseen


@pytest.mark.parametrize(("share", "rounds"), [("1/2", 5), ("2/3", 6), ("7/8", 6)])
def test_a_counting_shoe_ends_at_the_cut_card_or_with_too_few_cards(share, rounds):
    found = decks(COUNTING, Rules(decks=2, reshuffle_at=share), rounds + 1)
    assert [deck.position for deck in found] == [*range(0, 12 * rounds, 12), 0]


@pytest.mark.parametrize(
    ("changes", "why"), [({"decks": 1}, "two decks"), ({"reshuffle_at": "0"}, "cut card")]
)
def test_counting_says_why_it_cannot_have_some_rules(changes, why):
    with pytest.raises(Malformed, match=why):
        MatchDealer(COUNTING, Rules(**changes))


@pytest.mark.parametrize("cell", ["hard-30-2", "hard-16-11", "sixteen"])
def test_a_cell_that_no_hand_reads_is_refused(cell):
    dealer = MatchDealer(HARD, Rules(), [f"{cell}{' ' * n}" for n in range(10)])
    with pytest.raises(Malformed, match="not a chart cell"):
        dealer.next_deck(Seeds("server", "client"))


def test_a_counter_may_bet_up_to_five_times_the_flat_bet():
    limits = [(it.min_bet, it.max_bet) for it in (f.with_bets(VEGAS).stakes for f in MatchFormat)]
    assert limits == [(1000, 1000), (1000, 5000), (1000, 1000)]
