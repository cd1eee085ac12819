"""A ramp that a player has saved for one game. It is stored in `Player.ramps`."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from tables.engine import Rules
from tables.simulator import Game, Ramp


class SavedRamp(NamedTuple):
    game: Game
    ramp: Ramp
    terms: dict[str, str]  # the rest of its plan, as the planner's address gives it
    wins: bool  # whether that was clear when it was saved

    def to_dict(self) -> dict[str, Any]:
        return {
            "rules": self.game.rules.to_dict(),
            "indices": self.game.indices,
            "others": self.game.others,
            "ramp": self.ramp.to_dict(),
            "terms": self.terms,
            "wins": self.wins,
        }

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> "SavedRamp":
        ramp = Ramp.from_stored(data["ramp"])
        game = Game(Rules(**data["rules"]), data["indices"], data["others"], ramp.two_hands_from)
        return cls(game, ramp, data["terms"], data["wins"])
