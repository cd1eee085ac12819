"""A player's own bet ramp."""

from tables.coach.ramp import Ramp
from tables.models import Player


def save_ramp(player: Player, ramp: Ramp | None) -> None:
    player.ramp = list(ramp.bets) if ramp else None
    Player.objects.filter(pk=player.pk).update(ramp=player.ramp)
