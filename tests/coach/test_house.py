from dataclasses import replace

import pytest

from tables.coach import advise, build_book, build_guide
from tables.coach.house import COUNTER, REGULAR, ROOKIE, THE_BOOK, hard_cells
from tables.engine import CLASSIC, DOWNTOWN, VEGAS, Move, Seeds
from tables.engine.match_deals import MatchDealer, MatchFormat
from tests.engine.helpers import deal, reference


def test_the_hard_cells_are_those_of_the_reference():
    due = reference("deals.jsonl")[0]["hard_cells"]
    assert hard_cells(build_book(VEGAS.rules)) == due


def test_a_game_of_hit_or_stand_has_hard_cells_too():
    assert len(set(hard_cells(build_book(CLASSIC.rules)))) == 60


@pytest.mark.parametrize(
    ("hand", "upcard", "rookie", "regular"),
    [
        ("8 8", "T", "hit", "split"),
        ("A A", "6", "hit", "split"),
        ("9 9", "6", "stand", "stand"),
        ("5 5", "9", "hit", "double"),
        ("6 5", "T", "hit", "hit"),
        ("A 6", "6", "stand", "hit"),
        ("A 7", "T", "stand", "stand"),
        ("T 2", "2", "hit", "stand"),
        ("T 6", "7", "hit", "hit"),
        ("T 6", "A", "decline", "decline"),
    ],
)
def test_how_the_rookie_and_the_regular_play(hand, upcard, rookie, regular):
    game = deal(VEGAS, player=hand, dealer=f"5 {upcard}", draws="2 3 4 5 6 7 8 9 T " * 5)
    advice = advise(game, build_book(VEGAS.rules))
    assert (ROOKIE.choose(advice), REGULAR.choose(advice)) == (rookie, regular)


def test_the_counter_follows_an_index_and_the_book_does_not():
    game = deal(VEGAS, player="T 2", dealer="5 3", draws="T T T T 2 7 8 9 " * 6)
    advice = advise(game, build_book(VEGAS.rules), build_guide(VEGAS.rules))
    assert (THE_BOOK.choose(advice), COUNTER.choose(advice)) == (Move.HIT, Move.STAND)


def test_a_counting_score_is_each_bet_times_its_edge():
    format = MatchFormat.COUNTING
    table, dealer = format.with_bets(DOWNTOWN), MatchDealer(format, DOWNTOWN.rules)
    book, guide = build_book(table.rules), build_guide(table.rules)
    decks = [dealer.next_deck(Seeds(f"server {n}", "client")) for n in range(12)]
    shoes = [tuple(sum(c.value == v for c in d.shoe) for v in range(1, 11)) for d in decks]
    result = THE_BOOK.play(format, table, map(replace, decks), book, guide)
    assert result.bets == [1000] * 12
    assert result.score == pytest.approx(sum(1000 * (book.edge + guide.shift(s)) for s in shoes))
    assert set(COUNTER.play(format, table, decks, book, guide).bets) == {1000, 5000}
