"""Presses that change only the page. With JavaScript, play/betting.js does the same at once."""

from dataclasses import replace
from urllib.parse import urlencode

from django.http import QueryDict

from tables.engine import dollars, format_money

from .betting import Betting, Circle
from .state import TableState

_MOST_UNDOS = 20


def with_typed(state: TableState, form: QueryDict) -> TableState:
    """Keep the bets and the seed as posted, add a chip, or say why a move is not allowed."""
    betting, proof = state.betting, state.proof
    why = next((move.objection for move in state.moves if move.action == form.get("why")), "")
    if betting and betting.rack and "bet" in form:
        betting, why = _next_bets(betting, form)
    if proof and proof.editable and (seed := form.get("client_seed")):
        proof = proof._replace(client_seed=seed, suggested=False)
    return replace(state, betting=betting, proof=proof, problem=state.problem or why)


def _next_bets(offered: Betting, form: QueryDict) -> tuple[Betting, str]:
    """And which limit held a chip back, if one did."""
    circles = _as_posted(offered, form)
    chosen = circles.get(form.get("circle", ""), circles[offered.chosen])
    chip, earlier, problem = form.get("chip", ""), form.getlist("earlier"), ""
    before = _written(circles)
    if chip == "undo" and earlier:
        circles = _as_posted(offered, QueryDict(earlier.pop()))
    elif chip in ("undo", "clear"):
        # With nothing to take back, Undo clears every circle. A hand takes its side bets with it.
        for field, it in circles.items():
            with_its_hand = it.place == chosen.place and not chosen.side_bet
            if chip == "undo" or it is chosen or with_its_hand:
                circles[field] = it._replace(typed="", is_offer=False)
        earlier.append(before)
    elif chip == "double":
        for it in sorted(circles.values(), key=lambda it: bool(it.side_bet)):
            problem = _raise(offered, circles, it, 2 * (it.cents // 100)) or problem
        earlier.append(before)
    elif chip in map(str, offered.side_rack if chosen.side_bet else offered.rack):
        kept = 0 if chosen.is_offer else chosen.cents // 100
        problem = _raise(offered, circles, chosen, kept + int(chip))
        earlier.append(before)
    betting = offered._replace(
        circles=tuple(circles.values()), chosen=chosen.field, earlier=tuple(earlier[-_MOST_UNDOS:])
    )
    return betting, problem


def _as_posted(offered: Betting, form: QueryDict) -> dict[str, Circle]:
    """By field. A circle is still the offer until a chip or a key has touched it."""
    circles, touched = {}, form.getlist("touched")
    for circle in offered.circles:
        typed = form.get(circle.field, "")
        is_offer = typed == circle.typed and circle.field not in touched
        circles[circle.field] = circle._replace(typed=typed, is_offer=is_offer)
    return circles


def _written(circles: dict[str, Circle]) -> str:
    typed = [(field, it.typed) for field, it in circles.items() if it.typed]
    touched = [("touched", field) for field, it in circles.items() if not it.is_offer]
    return urlencode(typed + touched)


def _raise(betting: Betting, circles: dict[str, Circle], circle: Circle, wanted: int) -> str:
    """Put so many dollars on a circle, or as many as may go there and say why."""
    others = [it for it in circles.values() if it.field != circle.field]
    staked = sum(it.cents for it in others) // 100
    limit, left = betting.max_bet, max(betting.chips - staked, 0)
    if circle.side_bet:
        hand = next(it for it in others if it.place == circle.place and not it.side_bet)
        limit = min(hand.cents // 100, betting.max_side_bet)
    amount = min(wanted, limit, left)
    circles[circle.field] = circle._replace(typed=str(amount or ""), is_offer=False)
    if amount == wanted:
        return ""
    if not limit:
        return "A side bet needs a bet on its hand."
    if staked and left < limit:
        return f"{circle.name}: You are {format_money(dollars(wanted - left))} short."
    if circle.side_bet:
        return f"The most for this side bet is {format_money(dollars(amount))}."
    return f"The most you can bet is {format_money(dollars(amount))}."
