import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tables.engine import Malformed, format_money, parse_money


@pytest.mark.parametrize(
    "typed", ["10", " 10 ", "$10", "$ 10", "10$", "10.00", "10.0", "\u00a010\t", "\uff11\uff10"]
)
def test_ways_to_type_ten_dollars(typed):
    assert parse_money(typed) == 1000


@pytest.mark.parametrize(
    ("typed", "cents"),
    [("1,000", 100_000), ("$1,000,000.00", 100_000_000), ("7.5", 750), (".29", 29), ("0", 0)],
)
def test_thousands_and_cents_are_read_exactly(typed, cents):
    assert parse_money(typed) == cents


@pytest.mark.parametrize(
    ("cause", "examples"),
    [
        ("Enter an amount", ["", "   "]),
        ("negative", ["-10", "-$10", "$-10", "−10"]),
        ("ambiguous", ["1.000", "10,50", "1,00", "0,500", "1 000", "1\u202f000", "1.000,00"]),
        ("more than two decimal places", ["10.0001"]),
        ("too long", ["9" * 21, "9" * 10_000]),
        ("not an amount", ["ten", "$", ".", "1e3", "NaN", "inf", "0x10", "1_0", "€10", "10\x00"]),
        ("not an amount", ["10²", "5½", "⑤"]),
    ],
)
def test_a_refusal_names_the_cause(cause, examples):
    for typed in examples:
        with pytest.raises(Malformed, match=cause):
            parse_money(typed)


@pytest.mark.parametrize(
    ("cents", "plain", "signed"),
    [
        (0, "$0", "$0"),
        (5, "$0.05", "+$0.05"),
        (750, "$7.50", "+$7.50"),
        (-750, "-$7.50", "-$7.50"),
        (100_000, "$1,000", "+$1,000"),
    ],
)
def test_cents_are_shown_only_when_there_are_some(cents, plain, signed):
    assert (format_money(cents), format_money(cents, signed=True)) == (plain, signed)


@settings(derandomize=True, deadline=None)
@given(st.integers(0, 10**12))
def test_what_is_shown_can_be_typed_back(cents):
    assert parse_money(format_money(cents)) == cents
