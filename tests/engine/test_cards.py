import pytest

from tables.engine import PACK, Card, Malformed, Move, format_cards, parse_cards
from tables.engine.errors import quoted


def test_a_pack_has_52_different_cards():
    assert len(set(PACK)) == len(PACK) == 52


def test_court_cards_count_ten():
    assert [card.value for card in PACK[:13]] == [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10]


@pytest.mark.parametrize("code", ["TD", "td", "10D", "10d", "10♦", "T♦\ufe0f"])
def test_ways_to_write_a_card(code):
    assert Card.parse(code) == Card("T", "D")


@pytest.mark.parametrize("code", ["", "A", "S", "1S", "11S", "AX", "SA", "ASS", "A2S"])
def test_what_is_not_a_card(code):
    with pytest.raises(Malformed, match="is not a card"):
        Card.parse(code)


def test_cards_may_be_parted_by_spaces_or_commas():
    assert format_cards(parse_cards(" as,KH ,\t10c ")) == "AS KH TC"


def test_cards_have_spoken_names():
    names = [card.name for card in parse_cards("AS TH 7D QC")]
    assert names == ["ace of spades", "10 of hearts", "7 of diamonds", "queen of clubs"]


def test_a_move_is_read_in_any_case():
    assert Move.parse(" HIT ") is Move.HIT


def test_an_unknown_move_lists_the_real_ones():
    with pytest.raises(Malformed, match=r'"fold" is not a move\. Use hit, stand'):
        Move.parse("fold")


def test_bad_input_is_echoed_short_and_without_control_characters():
    assert quoted("\x1b[2J" + "x" * 100) == f'"?[2J{"x" * 20}..."'
