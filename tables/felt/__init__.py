"""A round as it lies on the felt, without the hole card."""

from .laying import lay_out, lay_out_hand, lay_out_shared
from .pieces import Felt, FeltSeat, Placed, Spot

__all__ = ["Felt", "FeltSeat", "Placed", "Spot", "lay_out", "lay_out_hand", "lay_out_shared"]
