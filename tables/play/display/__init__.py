"""Everything around the cards. Any feature with a table builds a `TableState` from these."""

from .betting import Betting, betting_for
from .coaching import coaching_for, grade_round
from .controls import HOTKEYS, buttons_for, insurance_for, moves_at
from .shoe import Proof, piles_of, proof_of
from .state import TableState, state_of
from .typed import with_typed
from .wagering import next_bet_for, off_ramp

__all__ = [
    "HOTKEYS",
    "Betting",
    "Proof",
    "TableState",
    "betting_for",
    "buttons_for",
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
