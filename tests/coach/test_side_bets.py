import random
from collections import Counter
from itertools import combinations
from statistics import fmean

import pytest

from tables.coach import side_bet_value
from tables.engine import PACK, Malformed, SideBet


@pytest.mark.parametrize(
    ("bet", "edges"), [("pairs", [22.33, 6.11, 4.10]), ("21+3", [7.26, 3.24, 2.74])]
)
def test_the_published_house_edges_at_two_six_and_eight_decks(bet, edges):
    values = [side_bet_value(SideBet(bet), Counter(PACK * decks)) for decks in (2, 6, 8)]
    assert [round(-100 * value, 2) for value in values] == edges


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("bet", SideBet)
def test_a_value_is_what_the_engine_pays_over_every_deal_of_the_cards_left(bet, seed):
    left = random.Random(seed).sample(PACK * 8, 36)
    deals = combinations(left, 2 if bet is SideBet.PAIRS else 3)
    prizes = (bet.prize_for(cards[0], cards[1], cards[-1]) for cards in deals)
    gain = fmean(prize.pays if prize else -1 for prize in prizes)
    assert side_bet_value(bet, Counter(left)) == pytest.approx(gain, abs=1e-12)


def test_too_few_cards_for_a_deal_have_no_value():
    with pytest.raises(Malformed, match="3 unseen cards"):
        side_bet_value(SideBet.TWENTY_ONE_PLUS_THREE, Counter(PACK[:2]))
