"""The Hi-Lo count."""

from .shoe import ACE, TEN, VALUES, Counts


def hi_lo(value: int) -> int:
    """What one card adds to the running count."""
    if value in (ACE, TEN):
        return -1
    return 1 if value <= 6 else 0


def running_count(unseen: Counts) -> int:
    # A full shoe counts to zero, so the cards seen count the opposite of those unseen.
    return -sum(hi_lo(value) * count for value, count in zip(VALUES, unseen, strict=True))


def true_count(running: int, unseen_cards: int) -> int:
    """The running count per 52 unseen cards, rounded down."""
    return running * 52 // unseen_cards if unseen_cards else 0


def signed_count(count: int) -> str:
    return f"{count:+}".replace("-", "−") if count else "0"
