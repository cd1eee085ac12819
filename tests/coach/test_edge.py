import math
import random

import numpy as np
import pytest

from tables.coach import build_book, build_guide, shoe_edge
from tables.coach.cells import UPCARDS
from tables.coach.deals import Opening
from tables.coach.edge import edge_is_approximate
from tables.coach.shoe import full_shoe
from tables.engine import CLASSIC, TABLES, VEGAS, Malformed
from tests.engine.helpers import reference

from .helpers import counts, random_rules

pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize("line", reference("edges.jsonl"), ids="{0[table]} {0[edge]}".format)
def test_the_edge_and_the_shift_match_the_reference(line):
    rules, unseen = TABLES[line["table"]].rules, tuple(line["unseen"])
    assert shoe_edge(rules, unseen) == pytest.approx(line["edge"], abs=1e-4)
    assert build_guide(rules).shift(unseen) == pytest.approx(line["shift"], abs=1e-5)


def test_a_full_shoe_has_the_books_edge_and_no_shift():
    rules = VEGAS.rules
    assert shoe_edge(rules, full_shoe(6)) == pytest.approx(build_book(rules).edge, abs=1e-6)
    assert build_guide(rules).shift(full_shoe(6)) == 0


@pytest.mark.parametrize("seed", range(6))
def test_pricing_only_the_splits_that_could_be_best_changes_no_edge(seed):
    chance = random.Random(seed)
    rules = random_rules(chance, max_hands=chance.choice([2, 4]))
    cards = chance.choices(range(1, 11), full_shoe(1), k=[20, 40, 150][seed % 3])
    shoe = tuple(map(cards.count, range(1, 11)))
    openings = [Opening(rules, up, shoe, every_split=True) for up in UPCARDS if up in cards]
    in_full = sum(opening.chance * opening.edge() for opening in openings)
    assert shoe_edge(rules, shoe) == pytest.approx(in_full, abs=1e-5)


@pytest.mark.parametrize("cards", ["T:16", "T:8", "8:6", "A:4", "2 2 3 3 4", "A:4 8:4 T"])
def test_no_shoe_gives_a_warning_or_an_impossible_edge(cards):
    with np.errstate(all="raise"):
        edge = shoe_edge(VEGAS.rules, counts(cards))
    assert math.isfinite(edge)
    assert abs(edge) < 2


def test_a_shoe_that_could_run_out_is_approximate_and_one_too_small_to_deal_is_refused():
    assert edge_is_approximate(VEGAS.rules, counts("T:6"))
    assert not edge_is_approximate(CLASSIC.rules, counts("T:6"))
    with pytest.raises(Malformed, match="at least 4"):
        shoe_edge(VEGAS.rules, counts("T T T"))
