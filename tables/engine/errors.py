"""Why the engine says no. Every message is written to be shown to a player."""

from collections.abc import Iterator
from contextlib import contextmanager


class BlackjackError(ValueError):
    """Any refusal. The game is left as it was, unless a stacked deck ran out."""


class Malformed(BlackjackError):
    """The input is not a card, a move, an amount or a rule set at all."""


class BadSeed(Malformed):
    """A client seed that cannot be used."""


class IllegalMove(BlackjackError):
    """A real move that the table does not allow right now."""


class IllegalBet(BlackjackError):
    """A real amount that cannot be bet at this table."""


class OutOfCards(BlackjackError):
    """A stacked deck ended before the round did."""


def quoted(value: object) -> str:
    """Echo bad input in a message, cut short and without control characters."""
    text = "".join(char if char.isprintable() else "?" for char in str(value)[:25])
    return f'"{text[:24]}..."' if len(text) > 24 else f'"{text}"'


def check_format(number: object, latest: int, subject: str) -> None:
    """Formats count from 1, and every one that was ever released can be read."""
    if type(number) is not int or number < 1:
        raise Malformed(f'"format" must be a whole number from 1 up, not {quoted(number)}.')
    if number > latest:
        raise Malformed(f"This {subject} is in format {number}, from a newer release.")


@contextmanager
def prefix_errors(subject: str) -> Iterator[None]:
    """A refusal raised in the block begins with its subject, such as "Seat 2", if there is one."""
    try:
        yield
    except BlackjackError as error:
        raise type(error)(f"{subject}: {error}" if subject else str(error)) from None
