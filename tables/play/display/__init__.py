"""Everything around the cards. Any feature with a table builds a `TableState` from these."""

from datetime import datetime
from typing import NamedTuple

from .coaching import coaching_for, grade_round
from .controls import HOTKEYS, Betting, betting_for, buttons_for, insurance_for, moves_at
from .shoe import Proof, piles_of, proof_of
from .state import TableState, state_of
from .typed import changes_only_the_page, with_typed
from .wagering import next_bet_for, off_ramp


class Clock(NamedTuple):
    deadline: datetime
    seconds: int


__all__ = [
    "HOTKEYS",
    "Betting",
    "Clock",
    "Proof",
    "TableState",
    "betting_for",
    "buttons_for",
    "changes_only_the_page",
    "coaching_for",
    "grade_round",
    "insurance_for",
    "moves_at",
    "next_bet_for",
    "off_ramp",
    "piles_of",
    "proof_of",
    "state_of",
    "with_typed",
]
