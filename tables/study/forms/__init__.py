"""What the hand calculator is asked, all in the address."""

from .position import PositionForm

__all__ = ["PositionForm"]
