"""What the strategy chart and the hand calculator are asked, all in the address."""

from .choice import TableChoice
from .position import PositionForm

__all__ = ["PositionForm", "TableChoice"]
