"""A player's own ramps, and the usual one of a table."""

from contextlib import suppress

from django.db import transaction

from tables.engine import VEGAS, Malformed, Rules, Table
from tables.models import Player, SavedRamp
from tables.simulator import Forecast, Game, Ramp, Tally, best_ramp

from .simulations import Busy, want

MOST_RAMPS = 20


@transaction.atomic
def save_ramp(player: Player, saved: SavedRamp) -> None:
    ramps = _others_of(player, saved.game.rules)
    if len(ramps) >= max(MOST_RAMPS, len(player.saved_ramps)):  # A guest may have brought more.
        raise Malformed(f"You have ramps for {MOST_RAMPS} games, the limit. Forget one first.")
    _store(player, [saved.to_dict(), *ramps])


@transaction.atomic
def forget_ramp(player: Player, rules: Rules) -> None:
    _store(player, _others_of(player, rules))


def forget_general_ramp(player: Player) -> None:
    player.ramp = None
    Player.objects.filter(pk=player.pk).update(ramp=None)


def move_ramps(guest: Player, player: Player) -> None:
    """Where both have one for a game, the account's stays."""
    own = player.ramps or []
    games = [saved["rules"] for saved in own]
    ramps = own + [saved for saved in guest.ramps or () if saved["rules"] not in games]
    if guest.ramps:
        Player.objects.filter(pk=player.pk).update(ramps=ramps)
    if guest.ramp and not player.ramp:
        Player.objects.filter(pk=player.pk).update(ramp=guest.ramp)


def has_winning_ramp(player: Player) -> bool:
    """One for every game is judged at Vegas, and has the benefit of the doubt until then."""
    saved = player.saved_ramps
    if any(it.wins for it in saved) or any(_wins(it.game, it.ramp) for it in saved[:1]):
        return True
    general = player.general_ramp
    return general is not None and _wins(Game(VEGAS.rules), general) is not False


def usual_ramp(table: Table, tally: Tally) -> Ramp:
    """`tally` is that of `Game(table.rules)`."""
    return best_ramp(tally, table.stakes.min_bet, table.stakes.max_bet)


def _wins(game: Game, ramp: Ramp) -> bool | None:
    with suppress(Busy):
        if tally := want(game).to_tally():
            return Forecast.of(tally, ramp).surely_wins
    return None


def _others_of(player: Player, rules: Rules) -> list[dict[str, object]]:
    """Read under the player's lock, so that two tabs cannot undo each other."""
    ramps = Player.objects.select_for_update().values_list("ramps", flat=True).get(pk=player.pk)
    return [saved for saved in ramps or [] if saved["rules"] != rules.to_dict()]


def _store(player: Player, ramps: list[dict[str, object]]) -> None:
    player.ramps = ramps
    Player.objects.filter(pk=player.pk).update(ramps=ramps)
