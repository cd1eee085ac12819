"""Why the engine says no. Every message is written to be shown to a player."""


class BlackjackError(ValueError):
    """Any refusal. The game is left as it was, unless a stacked deck ran out."""


class Malformed(BlackjackError):
    """The input is not a card, a move, an amount or a rule set at all."""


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
