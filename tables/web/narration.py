"""What just happened on the felt, for a screen reader."""

from .felt import Felt, Spot


def narrate(felt: Felt) -> str:
    several = len(felt.hands) > 1
    lines = [
        _read_out(f"Hand {number}" if several else "You", spot)
        for number, spot in enumerate(felt.hands, 1)
    ]
    lines.append(_read_out("Dealer", felt.dealer))
    lines += [f"Hand {n} to play." for n, spot in enumerate(felt.hands, 1) if spot.active]
    return " ".join(filter(None, [*lines, felt.result]))


def _read_out(owner: str, spot: Spot) -> str:
    new = [placed.card.name for placed in spot.cards if placed.card and placed.is_new]
    return f"{owner}: {', '.join(new)}. Total {spot.total}." if new else ""
