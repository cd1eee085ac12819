"""Money is integer cents. This module reads and writes it as people do."""

import re
from decimal import Decimal

from .errors import Malformed, quoted

_AMOUNT = re.compile(r"(?=\.?[0-9])([0-9]*|[1-9][0-9]{0,2}(?:,[0-9]{3})+)(\.[0-9]*)?")
_MAX_LENGTH = 20
# Full-width keyboards and the minus sign. Unicode normalisation would also read 10² as 102.
_PLAIN = {code + 0xFEE0: code for code in range(ord("!"), ord("~") + 1)} | {ord("−"): ord("-")}


def dollars(amount: int) -> int:
    """Whole dollars as cents."""
    return amount * 100


def format_money(cents: int, *, signed: bool = False) -> str:
    """Write $10, $7.50 or -$1,000. With `signed`, gains get a plus."""
    whole, rest = divmod(abs(cents), 100)
    sign = "-" if cents < 0 else "+" if signed and cents else ""
    return f"{sign}${whole:,}.{rest:02}" if rest else f"{sign}${whole:,}"


def parse_money(typed: str) -> int:
    """Read "10", "$10", "10.00" or "1,000" as cents."""
    text = " ".join(typed.translate(_PLAIN).split())
    if not text:
        raise Malformed("Enter an amount, such as 10.")
    if len(text) > _MAX_LENGTH:
        raise Malformed(f"{quoted(text)} is too long to be an amount.")
    digits = text.removeprefix("-").removeprefix("$").removesuffix("$").strip()
    if text.startswith("-") or digits.startswith("-"):
        raise Malformed("An amount cannot be negative.")
    match = _AMOUNT.fullmatch(digits)
    # Three decimals are a thousands group in much of the world: 1.000 may be 1 or 1000.
    if match and len(match[2] or "") <= 3:
        return int(Decimal(digits.replace(",", "")) * 100)
    if match and len(match[2]) > len(".000"):
        raise Malformed(f"{quoted(text)} has more than two decimal places.")
    if re.fullmatch(r"[0-9]+([., ][0-9]+)+", digits):
        raise Malformed(f"{quoted(text)} is ambiguous. Write plain dollars, such as 10 or 1000.")
    raise Malformed(f"{quoted(text)} is not an amount. Write a number, such as 10.")
