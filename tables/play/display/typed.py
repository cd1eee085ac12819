"""Presses that change only the page. With JavaScript, play/betting.js does the same at once."""

from dataclasses import replace

from django.http import QueryDict

from tables.engine import Malformed, dollars, parse_money

from .controls import Betting
from .state import TableState

_MOST_UNDOS = 20


def with_typed(state: TableState, form: QueryDict) -> TableState:
    """Keep the bet and the seed as posted, add a chip, or say why a move is not allowed."""
    betting, proof = state.betting, state.proof
    if betting and betting.rack and "bet" in form:
        betting = _next_bet(betting, form)
    if proof and proof.editable and (seed := form.get("client_seed")):
        proof = proof._replace(client_seed=seed, suggested=False)
    why = next((move.objection for move in state.moves if move.action == form.get("why")), "")
    return replace(state, betting=betting, proof=proof, problem=state.problem or why)


def _next_bet(offered: Betting, form: QueryDict) -> Betting:
    typed, chip = form.get("bet", ""), form.get("chip", "")
    earlier = form.getlist("earlier")
    amount = _cents(typed) // 100
    if chip == "undo":
        typed = earlier.pop() if earlier else ""
    elif chip == "double" or chip in map(str, offered.rack):
        # The first chip replaces the bet on offer. Each further one adds to it.
        kept = amount if earlier or typed != offered.typed else 0
        raised = 2 * amount if chip == "double" else kept + int(chip)
        earlier.append(typed)
        typed = str(min(raised, offered.most) or "")
    cents = min(_cents(typed), dollars(offered.most))
    return offered._replace(typed=typed, cents=cents, earlier=tuple(earlier[-_MOST_UNDOS:]))


def _cents(typed: str) -> int:
    try:
        return parse_money(typed)
    except Malformed:
        return 0
