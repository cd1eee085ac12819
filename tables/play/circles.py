"""The betting circles as the fields of a form, and the bets that they hold."""

from collections.abc import Mapping

from tables.engine import Bet, SideBet, parse_money
from tables.engine.errors import prefix_errors

LEFT, MIDDLE, RIGHT = PLACES = ("left", "middle", "right")
_SIDE_BET_FIELDS = {SideBet.PAIRS: "pairs", SideBet.TWENTY_ONE_PLUS_THREE: "three"}


def places_for(spots: int) -> tuple[str, ...]:
    """From left to right. One hand is played in the middle."""
    return PLACES if spots >= len(PLACES) else (MIDDLE, RIGHT)[:spots]


def field_of(place: str, side_bet: SideBet | None = None) -> str:
    """Such as "bet", "bet-left" or "pairs-right"."""
    name = _SIDE_BET_FIELDS[side_bet] if side_bet else "bet"
    return name if place == MIDDLE else f"{name}-{place}"


def bets_in(form: Mapping[str, object]) -> tuple[Bet, ...]:
    """One for each circle with chips on it, from left to right. Raises `Malformed`."""
    typed = {place: _typed_at(place, form) for place in PLACES}
    is_alone = not (typed[LEFT] or typed[RIGHT])
    if is_alone and not any(typed[MIDDLE]):  # With no side bet, an empty circle says what to type.
        return (Bet(parse_money(str(form.get("bet", "")))),)
    bets = [bet for place in PLACES if (bet := _bet_at(place, typed[place], is_alone)).total]
    if len(bets) > 1:
        return tuple(bets)
    return (Bet(bets[0].amount, bets[0].side_bets) if bets else Bet(0),)


def _typed_at(place: str, form: Mapping[str, object]) -> dict[SideBet | None, str]:
    typed = {kind: str(form.get(field_of(place, kind), "")).strip() for kind in (None, *SideBet)}
    return {kind: text for kind, text in typed.items() if text}


def _bet_at(place: str, typed: Mapping[SideBet | None, str], is_alone: bool) -> Bet:
    with prefix_errors("" if is_alone else f"{place.capitalize()} circle"):
        cents = {kind: parse_money(text) for kind, text in typed.items()}
    side_bets = {kind: amount for kind, amount in cents.items() if kind and amount}
    return Bet(cents.get(None, 0), side_bets, place)
