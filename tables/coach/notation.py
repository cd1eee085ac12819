"""Cards as people type and say them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

from tables.engine.cards import RANKS, SUITS, Card
from tables.engine.errors import Malformed, quoted

from .phrases import RANK_NAMES, as_list, number_word
from .shoe import ACE, MAX_CARDS

MAX_LENGTH = 2000  # room for a whole eight-deck shoe, with suits and commas

_WORDS = dict(zip(RANK_NAMES.split(), f"{RANKS}2", strict=True)) | {"1": "A"}

_CARD = re.compile(r"(10|[2-9atjqk])([shdc]?)")
_TALLY = re.compile(r"(\w{1,5}):([0-9]{1,3})")
_SUIT = re.compile(r"([♠♥♦♣♤♡♢♧])|\bof (spades|hearts|diamonds|clubs)\b")
_SUIT_LETTERS = str.maketrans("♠♥♦♣♤♡♢♧shdc", SUITS * 3)
# A hyphen joins two cards in "A-7", but "-7" is no card.
_SEPARATOR = re.compile(r"[\s,;/+&]|\band\b|(?<=\w)[-–]|[-–](?=\s)")
_FULL_STOP = re.compile(r"(?<=[^\s.!?])[.!?]{1,3}(?=\s|$)")
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\ufe0e\ufe0f\ufeff"))
_TOO_MANY = "That is more cards than any shoe holds."


def parse_values(text: str) -> tuple[int, ...]:
    """Read "10 6", "T,6", "A♠ 7♥", "a7" or "a king and two 8s" as values from 1 to 10.

    A count may follow a colon: "5:12" is twelve 5s.
    """
    return tuple(card.value for card in parse_faces(text))


def parse_faces(text: str, *, first_suit: int = 0) -> list[Card]:
    """The same cards, to be drawn. Those that were typed without a suit get each one in turn."""
    if len(text) > MAX_LENGTH:
        raise Malformed(_TOO_MANY)
    tidy = unicodedata.normalize("NFKC", text).translate(_INVISIBLE)
    plain = as_list(_FULL_STOP.sub("", tidy)).lower()
    words = _SEPARATOR.split(_SUIT.sub(" ", plain))
    cards = [card for word in words if word for card in _parse_word(word)]
    if len(cards) > MAX_CARDS:
        raise Malformed(_TOO_MANY)
    if plain.strip() and not cards:
        raise _not_a_card(text.strip())
    # A symbol may stand on either side of its rank, so symbols count only if each card has one.
    symbols = [symbol or name[0] for symbol, name in _SUIT.findall(plain)]
    suits = symbols if len(symbols) == len(cards) else [suit for _, suit in cards]
    return [
        Card(rank, suit.translate(_SUIT_LETTERS) or SUITS[turn % len(SUITS)])
        for turn, ((rank, _), suit) in enumerate(zip(cards, suits, strict=True), first_suit)
    ]


def format_values(values: Sequence[int], *, tally: bool = False) -> str:
    """Write "A 10 10 10" for `parse_values` to read. A tally of the same is "A 10:3"."""
    groups = Counter(values).items() if tally else [(value, 1) for value in values]
    return " ".join(
        ("A" if value == ACE else str(value)) + (f":{count}" if count > 1 else "")
        for value, count in groups
    )


def describe_values(values: Sequence[int]) -> str:
    """Say "an ace, two 6s and 24 10s", lowest card first."""
    *others, last = [
        one_card(value) if count == 1 else f"{number_word(count)} {plural(value)}"
        for value, count in sorted(Counter(values).items())
    ]
    return f"{', '.join(others)} and {last}" if others else last


def _parse_word(word: str) -> list[tuple[str, str]]:
    """Each card's rank, and its suit's letter if it has one."""
    if tally := _TALLY.fullmatch(word):
        return _parse_word(tally[1]) * int(tally[2])
    if word in _WORDS:
        return [(_WORDS[word], "")]
    if not _CARD.sub("", word):
        return [(rank.replace("10", "T").upper(), suit) for rank, suit in _CARD.findall(word)]
    if re.fullmatch(r"1[1-9]|2[01]", word):
        raise Malformed(f"{quoted(word)} is a total, not a card. Name each card, such as 10 6.")
    # "5x3" could be five 3s or three 5s.
    if re.fullmatch(r"\w*[x×*][0-9]+|[0-9]+[x×*]\w*", word):
        raise Malformed(f"{quoted(word)} is not a card. For three 5s, write 5:3 or 5 5 5.")
    raise _not_a_card(word)


def _not_a_card(text: str) -> Malformed:
    return Malformed(f"{quoted(text)} is not a card. Use A, 2 to 10, J, Q or K.")


def one_card(value: int) -> str:
    """Say "an ace", "a 7" or "an 8"."""
    return {ACE: "an ace", 8: "an 8"}.get(value, f"a {value}")


def plural(value: int) -> str:
    """Say "aces" or "7s"."""
    return "aces" if value == ACE else f"{value}s"
