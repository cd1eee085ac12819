"""A plain word on why the best move is best, built from the figures."""

from tables.engine import Move, dollars, format_money

from .book import Values
from .draws import DEALER_TOTALS
from .notation import one_card
from .odds import Odds
from .position import Position
from .shoe import TEN

EXAMPLE_BET = dollars(10)  # Away from a table, a value is told in dollars on this bet.

_DOING = {
    Move.HIT: "hitting",
    Move.STAND: "standing",
    Move.DOUBLE: "doubling",
    Move.SPLIT: "splitting",
    Move.SURRENDER: "surrendering",
}


def insurance_reason(position: Position) -> str:
    tens, cards = position.unseen[TEN - 1], sum(position.unseen)
    if 3 * tens == cards:
        verdict = "exactly the one in three at which insurance breaks even"
    else:
        side = "more" if 3 * tens > cards else "fewer"
        verdict = f"{side} than the one in three that insurance needs to break even"
    return f"Tens make up {tens} of the {cards} unseen cards, {verdict}."


def playing_reason(position: Position, odds: Odds, values: Values, best: Move, bet: int) -> str:
    """`values` holds the moves open to the player, which may be fewer than those in `odds`."""
    others = {move: value for move, value in values.items() if move is not best}
    if not others:
        return f"{_DOING[best].capitalize()} is the only move open to this hand."
    rival = max(others, key=others.__getitem__)
    comparison = (
        f"On a {format_money(bet)} bet, {_DOING[best]} {_gain(values[best] * bet)} on average, "
        f"and {_DOING[rival]} {_gain(values[rival] * bet)}."
    )
    standing = _standing(position.total, odds, is_best=best is Move.STAND)
    match best:
        case Move.HIT if position.rules.is_charlie(len(position.hand) + 1):
            makes = f"{_share(1 - odds.bust)} of the time" if odds.bust else "for certain"
            return f"One more card makes a Charlie {makes}. {comparison}"
        case Move.STAND if odds.bust and Move.HIT in values:
            return f"A hit busts you {_share(odds.bust)} of the time, while {standing}."
        case Move.HIT if odds.bust:
            return f"A hit is worth its {_share(odds.bust)} risk of busting, as {standing}."
        case Move.HIT if position.total < 17 and rival is Move.DOUBLE:
            return f"A hit cannot bust you and leaves you free to draw again. {comparison}"
        case Move.HIT:
            return f"A hit cannot bust you. {comparison}"
        case Move.DOUBLE:
            return f"The dealer busts {_share(odds.dealer['bust'])} of the time. {comparison}"
        case Move.SPLIT:
            return f"You get two hands that start with {one_card(position.hand[0])}. {comparison}"
        case Move.SURRENDER:
            return (
                f"Even {_DOING[rival]}, the best way to play on, loses "
                f"{-values[rival]:.1%} of the bet on average, and surrendering loses half."
            )
    return f"{standing.capitalize()}. {comparison}"


def _standing(total: int, odds: Odds, *, is_best: bool) -> str:
    busts = odds.dealer["bust"]
    if total < 17:
        when = "whenever" if is_best else "only when"
        return f"standing wins {when} the dealer busts, {_share(busts)} of the time"
    wins = busts + sum(odds.dealer[str(dealer)] for dealer in DEALER_TOTALS if dealer < total)
    return f"standing wins {_share(wins)} of hands and ties {_share(odds.dealer[str(total)])}"


def _share(chance: float) -> str:
    """A whole percentage that never rounds "rarely" to never, or "nearly always" to always."""
    if 1e-12 < chance < 0.01:
        return "under 1%"
    return "over 99%" if 0.99 < chance < 1 - 1e-12 else f"{chance:.0%}"


def _gain(amount: float) -> str:
    cents = round(amount)
    if not cents:
        return "breaks even"
    return f"{'wins' if cents > 0 else 'loses'} ${abs(cents) / 100:,.2f}"
