import pytest

from tables.engine import Hand

from .helpers import cards


@pytest.mark.parametrize(
    ("codes", "label"),
    [
        ("T 6", "16"),
        ("A 6", "soft 17"),
        ("A 6 T", "17"),
        ("A A", "soft 12"),
        ("A A 9", "soft 21"),
        ("A A T", "12"),
        ("A A A A 7", "soft 21"),
        ("A K", "blackjack"),
        ("7 7 7", "21"),
        ("K Q A A", "22"),
    ],
)
def test_one_ace_counts_eleven_while_it_fits(codes, label):
    hand = Hand(cards(codes))
    assert hand.label == label
    assert hand.is_soft is (label.startswith("soft") or label == "blackjack")


def test_a_hand_busts_above_21():
    assert not Hand(cards("K Q A")).is_bust
    assert Hand(cards("K Q 2")).is_bust
