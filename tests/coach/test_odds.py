import math
import random
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from benchmarks.recursion import Recursion
from tables.coach import Position, solve, splits
from tables.coach.draws import dealer_draws, player_draws
from tables.coach.odds import warm_up
from tables.engine import CLASSIC, HOME1, VEGAS, Malformed, Move, OutOfCards
from tests.engine.helpers import reference, with_rules

from .helpers import position, random_position, random_rules, reference_position

pytestmark = pytest.mark.filterwarnings("error")

RESPLIT_ACES = with_rules(VEGAS, resplit_aces=True)


@pytest.mark.parametrize("line", reference("odds.jsonl"), ids="{0[hand]} v {0[upcard]}".format)
def test_values_match_the_reference(line):
    asked = reference_position(line)
    odds = solve(asked)
    assert odds.values.keys() == line["values"].keys()
    assert not odds.approximate
    for move, value in odds.values.items():
        resplits = move is Move.SPLIT and asked.rules.max_hands > 2
        assert value == pytest.approx(line["values"][move], abs=0.002 if resplits else 1e-9)


@pytest.mark.parametrize("seed", range(100))
def test_a_plain_recursion_agrees_on_any_rules_and_shoe(seed):
    chance = random.Random(seed)
    rules = random_rules(chance, max_hands=chance.choice([1, 2, 2]))
    cards, values = chance.choice([(24, 10), (30, 6), (300, 5)])
    asked = random_position(chance, rules, cards=cards, values=values)
    odds, plain = solve(asked), Recursion(asked)
    busts = [p for card, p, _ in plain.player_cards(asked.unseen) if sum(asked.hand) + card > 21]
    assert odds.values == pytest.approx(plain.values(), abs=1e-12)
    assert list(odds.dealer) == ["17", "18", "19", "20", "21", "blackjack", "bust"]
    assert list(odds.dealer.values()) == pytest.approx(plain.dealer(asked.unseen), abs=1e-12)
    assert odds.bust == pytest.approx(sum(busts), abs=1e-12)


def test_a_nearly_empty_shoe_is_right_or_marked_approximate():
    chance, exact = random.Random(1), 0
    for _ in range(400):
        rules = random_rules(chance, max_hands=2)
        asked = random_position(chance, rules, cards=chance.randint(1, 9))
        odds = solve(asked)
        if not odds.approximate:
            exact += 1
            assert odds.values == pytest.approx(Recursion(asked).values(), abs=1e-12)
    assert 100 < exact < 300


def test_no_shoe_gives_a_warning_or_an_impossible_figure():
    chance = random.Random(2)
    for _ in range(600):
        cards, values = chance.choice([1, 2, 3, 5, 8, 20, 416]), chance.choice([1, 1, 2, 3])
        asked = random_position(chance, random_rules(chance), cards=cards, values=values)
        with np.errstate(all="raise"):
            odds = solve(asked)
        assert list(odds.values) == asked.moves
        for move, value in odds.values.items():
            assert abs(value) <= {Move.SPLIT: 8, Move.DOUBLE: 2}.get(move, 1) + 1e-9
        assert all(0 <= share <= 1 for share in [odds.bust, *odds.dealer.values()])
        assert math.isclose(sum(odds.dealer.values()), 1)


@pytest.mark.parametrize("sevens", range(1, 9))
def test_resplits_that_would_empty_the_shoe_win_no_more_than_four_doubles_can(sevens):
    odds = solve(position(VEGAS, "7 7", "8", unseen=f"7:{sevens}"))
    assert odds.approximate
    assert abs(odds.values[Move.SPLIT]) <= 8 + 1e-9


def test_a_peek_that_could_only_have_found_blackjack_is_approximate():
    odds = solve(position(VEGAS, "9 9", "A", unseen="T" * 20))
    assert odds.approximate
    assert odds.insurance == 1


def test_without_a_peek_a_certain_blackjack_takes_every_bet():
    odds = solve(position(HOME1, "9 9", "A", unseen="T" * 16))
    assert not odds.approximate
    assert odds.dealer["blackjack"] == 1
    assert odds.values == pytest.approx({"hit": -1, "stand": -1, "double": -2, "split": -2})


def test_three_high_cards_are_enough_for_an_exact_answer():
    odds = solve(position(CLASSIC, "T 6", "6", unseen="5 T T"))
    assert not odds.approximate
    # Only a 5 in the hole, or a 5 after the first ten, saves the dealer.
    assert odds.values[Move.STAND] == pytest.approx(-1 / 3)


def test_too_few_cards_for_the_dealer_is_approximate():
    asked = position(CLASSIC, "T 9", "2", unseen="2 3 4")
    with pytest.raises(OutOfCards):
        Recursion(asked).values()
    assert solve(asked).approximate


def test_cards_enough_for_one_hand_but_not_for_two_is_approximate():
    unseen = "2 3 4 5 6 7 8"
    assert not solve(position(HOME1, "T 6", "6", unseen=unseen)).approximate
    assert solve(position(HOME1, "8 8", "6", unseen=unseen)).approximate
    assert solve(position(HOME1, "T 6", "6", unseen=unseen, hands=2)).approximate


def test_skipping_the_rarest_resplits_stays_well_within_tolerance(monkeypatch):
    chance = random.Random(3)
    positions = []
    for _ in range(60):
        rules = random_rules(chance, max_hands=4, resplit_aces=True)
        shoe = random_position(chance, rules, cards=chance.choice([25, 50, 100, 400]))
        positions.append(Position(rules, (shoe.hand[0],) * 2, shoe.upcard, shoe.unseen))
    quick = [solve(asked).values[Move.SPLIT] for asked in positions]
    monkeypatch.setattr(splits, "_NEGLIGIBLE", 0)
    full = [solve(asked).values[Move.SPLIT] for asked in positions]
    assert quick != full
    assert quick == pytest.approx(full, abs=0.0002)


def test_each_hand_already_split_off_leaves_one_resplit_fewer():
    def split(table, hands):
        return solve(position(table, "8 8", "6", hands=hands)).values[Move.SPLIT]

    assert split(VEGAS, 1) > split(VEGAS, 2) > split(VEGAS, 3)
    assert split(VEGAS, 3) == split(with_rules(VEGAS, max_hands=2), 1)


@pytest.mark.parametrize(
    ("table", "hand", "hands", "moves"),
    [
        (VEGAS, "8 8", 4, "hit stand double"),
        (VEGAS, "5 A", 2, "hit stand double"),
        (VEGAS, "A 5", 2, "stand"),
        (VEGAS, "A A", 2, "stand"),
        (RESPLIT_ACES, "A A", 2, "stand split"),
        (VEGAS, "2 3 4", 1, "hit stand"),
    ],
)
def test_only_legal_moves_are_valued(table, hand, hands, moves):
    assert list(solve(position(table, hand, "6", hands=hands)).values) == moves.split()


def test_insurance_is_valued_only_where_it_is_offered():
    assert solve(position(VEGAS, "T 6", "A")).insurance == pytest.approx(95 / 309 - 214 / 309 / 2)
    assert solve(position(VEGAS, "T 6", "T")).insurance is None
    assert solve(position(VEGAS, "T 2 4", "A")).insurance is None
    assert solve(position(VEGAS, "T 6", "A", hands=2)).insurance is None
    assert solve(position(HOME1, "T 6", "A")).insurance is None


@pytest.mark.parametrize(("hand", "why"), [("A T", "21 is finished"), ("T 9 5", "24 is bust")])
def test_a_finished_hand_is_refused(hand, why):
    with pytest.raises(Malformed, match=why):
        solve(position(VEGAS, hand, "5"))


def test_threads_that_share_empty_caches_get_the_same_answers():
    positions = [reference_position(line) for line in reference("odds.jsonl")[:60]]
    alone = [solve(asked) for asked in positions]
    dealer_draws.cache_clear()
    player_draws.cache_clear()
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(solve, positions)) == alone


def test_after_warming_up_no_position_lists_card_sets():
    dealer_draws.cache_clear()
    player_draws.cache_clear()
    warm_up()
    listed = dealer_draws.cache_info().misses, player_draws.cache_info().misses
    for line in reference("odds.jsonl") + reference("casino_odds.jsonl"):
        solve(reference_position(line))
    assert (dealer_draws.cache_info().misses, player_draws.cache_info().misses) == listed
