"""What just happened on the felt, for a screen reader."""

from .pieces import Felt, FeltHand, FeltSeat


def narrate(felt: Felt) -> str:
    lines = [
        _read_out(_owner(seat, number), spot)
        for seat in felt.seats
        for number, spot in enumerate(seat.hands, 1)
    ]
    lines.append(_read_out("Dealer", felt.dealer))
    if any(side.paid for hand in felt.hands for side in hand.side_bets):
        lines.append(felt.side_bets)
    lines.append(felt.no_insurance)
    if felt.peeked:
        lines.append("The dealer peeks: no blackjack.")
        lines.append("Your insurance is lost." if felt.lost_insurance else "")
    lines += [
        "Your turn." if seat.mine else f"{seat.name} to play." for seat in felt.seats if seat.turn
    ]
    lines += [_to_play(number, hand) for number, hand in enumerate(felt.hands, 1) if hand.active]
    return " ".join(filter(None, [*lines, felt.result]))


def _to_play(number: int, hand: FeltHand) -> str:
    """Its cards may have been read out several moves ago."""
    return f"Hand {number} to play: {hand.total}." if hand.total else f"Hand {number} to play."


def _owner(seat: FeltSeat, number: int) -> str:
    if len(seat.hands) == 1:
        return "You" if seat.mine else seat.name
    return f"Hand {number}" if seat.mine else f"{seat.name}, hand {number}"


def _read_out(owner: str, spot: FeltHand) -> str:
    new = [placed.card.name for placed in spot.cards if placed.card and placed.is_new]
    total = f" Total {spot.total}." if spot.total else ""
    return f"{owner}: {', '.join(new)}.{total}" if new else ""
