import pytest

from tables.coach import parse_values
from tables.coach.notation import describe_values, format_values, parse_faces
from tables.engine import Malformed, format_cards


@pytest.mark.parametrize(
    "text",
    ["10 6", "T,6", "106", "k6", " Q + 6 ", "10-6", "J - 6", "10s 6d", "TH6C", "ten and six"],
)
def test_sixteen_however_it_is_typed(text):
    assert parse_values(text) == (10, 6)


@pytest.mark.parametrize(
    "text",
    [
        "A♠ 7♥",
        "A♠\ufe0f7♥\ufe0f",
        "♠A ♡7",
        "a7",
        "AS 7h",
        "1, 7",
        "A/7",
        "\uff21\u00a0\uff17",
        "Ace of spades, seven of hearts",
    ],
)
def test_soft_18_however_it_is_typed(text):
    assert parse_values(text) == (1, 7)


def test_cards_keep_their_order_and_no_text_is_no_cards():
    assert parse_values("ace king 88 1010") == (1, 10, 8, 8, 10, 10)
    assert parse_values("  ") == ()


@pytest.mark.parametrize("text", ["16", "11", "21", "20"])
def test_a_total_is_not_read_as_two_cards(text):
    with pytest.raises(Malformed, match=f'"{text}" is a total'):
        parse_values(text)


@pytest.mark.parametrize("text", ["0", "-7", "x", "7.5", "100", "joker", "ss", "♠", ",", "A1"])
def test_what_is_not_a_card_is_named(text):
    with pytest.raises(Malformed, match=f'"{text.lower()}" is not a card'):
        parse_values(text)


@pytest.mark.parametrize("text", ["2 " * 5000, "2:417", "22222:999 " * 200], ids=len)
def test_endless_cards_are_refused(text):
    with pytest.raises(Malformed, match="more cards than any shoe"):
        parse_values(text)


def test_a_count_may_follow_a_colon():
    assert parse_values("5:3, K:2 ace:1 7:0 9") == (5, 5, 5, 10, 10, 1, 9)


@pytest.mark.parametrize("text", ["5x3", "3×K", "5 x3", "T*12"])
def test_a_times_sign_is_not_guessed_at(text):
    with pytest.raises(Malformed, match="write 5:3"):
        parse_values(text)


def test_values_are_written_so_that_they_read_back():
    values = (1, 1, 6, 10, 10, 10)
    assert format_values(values) == "A A 6 10 10 10"
    assert format_values(values, tally=True) == "A:2 6 10:3"
    assert parse_values("A:2 6 10:3") == values


@pytest.mark.parametrize(
    ("text", "faces"),
    [
        ("k 6 10", "KS 6H TD"),
        ("qc6d", "QC 6D"),
        ("A♦ 7♣", "AD 7C"),
        ("♢A ♧7", "AD 7C"),
        ("jack of clubs and two of diamonds", "JC 2D"),
    ],
)
def test_faces_and_suits_are_drawn_as_typed(text, faces):
    assert format_cards(parse_faces(text)) == faces


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("a king and a 6", "10 6"),
        ("A 10 and a 6", "10 6"),
        ("an ace and an 8", "A 8"),
        ("a queen, a 2 and a 4", "10 2 4"),
        ("a six of clubs", "6"),
        ("a 10 & a 6", "10 6"),
        ("two 8s", "8 8"),
        ("a pair of Aces", "A A"),
        ("three 5s", "5:3"),
        ("24 10s", "10:24"),
        ("12 5s, 2 kings and one 4", "5:12 10:2 4"),
        ("2 8's", "8 8"),
        ("two sixes and a 3", "6 6 3"),
        ("a 7", "A 7"),
        ("a a 5", "A A 5"),
        ("5 a 2", "5 A 2"),
        ("a and 6", "A 6"),
        ("a, 6", "A 6"),
        ("A 5, A 6", "A 5 A 6"),
        ("two eight", "2 8"),
        ("2h 8s", "2 8"),
        ("5:2 8s", "5 5 8"),
    ],
)
def test_everyday_english_gives_the_cards_meant(text, meant):
    values = parse_values(text)
    assert meant in (format_values(values), format_values(values, tally=True))


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("2 8s", "Write 8:2 for 2 of them"),
        ("a 10 and 6", '"a 10" could be one card or two'),
        ("10, a 6", '"a 6" could be one card or two'),
        ("a 5, a 6", '"a 5" could be one card or two'),
        ("a king and A 6", '"A 6" could be one card or two'),
        ("a 10 + a 6", '"a 10" could be one card or two'),
        ("5 A king", '"A king" could be one card or two'),
        ("a king 6", '"a king" could be one card or two'),
        ("eights", "Say how many eights"),
    ],
)
def test_words_with_two_meanings_are_refused(text, why):
    with pytest.raises(Malformed, match=why):
        parse_values(text)


def test_cards_said_in_words_read_back():
    values = (1, 6, 6, 8, *[10] * 24)
    assert describe_values(values) == "an ace, two 6s, an 8 and 24 10s"
    assert parse_values(describe_values(values)) == values
