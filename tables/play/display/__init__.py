"""Everything around the cards. Any feature with a table builds a `TableState` from these."""

from .coaching import coaching_for, grade_round
from .controls import HOTKEYS, Betting, betting_for, buttons_for, insurance_for, moves_at
from .shoe import Proof, piles_of, proof_of
from .state import Clock, TableState
from .typed import changes_only_the_page, with_typed
from .wagering import next_bet_for, off_ramp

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
    "with_typed",
]
