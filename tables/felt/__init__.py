"""A round as it lies on the felt, without the hole card."""

from .laying import lay_out, lay_out_hand, lay_out_shared
from .pieces import Felt, FeltHand, FeltSeat, FeltSideBet, Placed

__all__ = [
    "Felt",
    "FeltHand",
    "FeltSeat",
    "FeltSideBet",
    "Placed",
    "lay_out",
    "lay_out_hand",
    "lay_out_shared",
]
