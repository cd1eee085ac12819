"""Amounts as chips."""

from tables.engine import Stakes, dollars

DENOMINATIONS = (1, 5, 25, 100, 500, 1000, 5000, 25_000, 100_000)
SIDE_BET_RACK = (1, 5, 25, 100)
_TALLEST_STACK = 8
_RACK_SIZE = 4


def stack_of(cents: int) -> list[int]:
    """The chips that make up an amount, largest at the bottom."""
    left, stack = cents // 100, []
    for chip in reversed(DENOMINATIONS):
        count, left = divmod(left, chip)
        stack += [chip] * min(count, _TALLEST_STACK)
    return stack[:_TALLEST_STACK]


def rack_for(stakes: Stakes) -> tuple[int, ...]:
    """The chips to bet with: the largest that fits the minimum bet, and the next ones up."""
    lowest = max(chip for chip in DENOMINATIONS if dollars(chip) <= stakes.min_bet)
    rack = [chip for chip in DENOMINATIONS if chip >= lowest and dollars(chip) <= stakes.max_bet]
    return tuple(rack[:_RACK_SIZE])
