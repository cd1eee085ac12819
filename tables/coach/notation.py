"""Card values as people type and say them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

from tables.engine.errors import Malformed, quoted

from .shoe import ACE, MAX_CARDS

MAX_LENGTH = 2000  # room for a whole eight-deck shoe, with suits and commas

_NAMES = ("ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_WORDS = {name: value for value, name in enumerate(_NAMES, start=1)}
_WORDS |= {"1": ACE, "deuce": 2, "jack": 10, "queen": 10, "king": 10}
_RANKS = {str(value): value for value in range(2, 11)} | {"a": ACE} | dict.fromkeys("tjqk", 10)

_CARD = re.compile(r"(10|[2-9atjqk])[shdc]?")
_TALLY = re.compile(r"([^:]+):([0-9]{1,3})")
_SUIT = re.compile(r"[♠♥♦♣♤♡♢♧]|\bof (?:spades|hearts|diamonds|clubs)\b")
# A hyphen joins two cards in "A-7", but "-7" is no card.
_SEPARATOR = re.compile(r"[\s,;/+&]|\band\b|(?<=\w)[-–]|[-–](?=\s)")
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\ufe0e\ufe0f\ufeff"))


def parse_values(text: str) -> tuple[int, ...]:
    """Read "10 6", "T,6", "A♠ 7♥", "a7" or "ace king" as values from 1 to 10.

    A count may follow a colon: "5:12" is twelve 5s.
    """
    if len(text) > MAX_LENGTH:
        raise Malformed("That is more cards than any shoe holds.")
    plain = unicodedata.normalize("NFKC", text).translate(_INVISIBLE).lower()
    words = _SEPARATOR.split(_SUIT.sub(" ", plain))
    values = tuple(value for word in words if word for value in _parse_word(word))
    if len(values) > MAX_CARDS:
        raise Malformed("That is more cards than any shoe holds.")
    if plain.strip() and not values:
        raise _not_a_card(text.strip())
    return values


def format_values(values: Sequence[int], *, tally: bool = False) -> str:
    """Write "A 10 10 10" for `parse_values` to read. A tally of the same is "A 10:3"."""
    groups = Counter(values).items() if tally else [(value, 1) for value in values]
    return " ".join(
        ("A" if value == ACE else str(value)) + (f":{count}" if count > 1 else "")
        for value, count in groups
    )


def _parse_word(word: str) -> list[int]:
    if tally := _TALLY.fullmatch(word):
        return _parse_word(tally[1]) * int(tally[2])
    if word in _WORDS:
        return [_WORDS[word]]
    if not _CARD.sub("", word):
        return [_RANKS[rank] for rank in _CARD.findall(word)]
    if re.fullmatch(r"1[1-9]|2[01]", word):
        raise Malformed(f"{quoted(word)} is a total, not a card. Name each card, such as 10 6.")
    raise _not_a_card(word)


def _not_a_card(text: str) -> Malformed:
    return Malformed(f"{quoted(text)} is not a card. Use A, 2 to 10, J, Q or K.")


def one_card(value: int) -> str:
    """Say "an ace", "a 7" or "an 8"."""
    return {ACE: "an ace", 8: "an 8"}.get(value, f"a {value}")


def plural(value: int) -> str:
    """Say "aces" or "7s"."""
    return "aces" if value == ACE else f"{value}s"
