"""Simulating a counter, and what a bet ramp then wins and risks. It has no Django."""

from .forecast import Forecast, Trip
from .game import Game
from .optimum import best_ramp
from .ramp import Ramp
from .running import simulate
from .tally import Tally

__all__ = ["Forecast", "Game", "Ramp", "Tally", "Trip", "best_ramp", "simulate"]
