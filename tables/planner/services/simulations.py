"""Stored simulations: wanting one, taking it a step further, and clearing those unused."""

import os
import zlib
from datetime import timedelta
from functools import lru_cache

from django.conf import settings
from django.utils import timezone

from tables.models import Simulation
from tables.models.book import book_for
from tables.models.simulation import WATCHED_FOR
from tables.simulator import Game, Tally
from tables.simulator.running import Simulator
from tables.strategy.count_guides import store_guide
from tables.web.disk import unless_disk_is_full
from tables.web.limits import Limit, spend

FIRST_ROUNDS = 6_000_000
MOST_A_STEP = 24_000_000
FULL_ROUNDS = 400_000_000

# Of the games that have no figures yet.
MOST_WAITING, MOST_FOR_A_NETWORK = 20, 8
NEW_GAMES = Limit("new simulations", 120, 600)
MOST_KEPT = 2000
UNUSED_FOR = timedelta(days=30)


class Busy(Exception):
    """No new game can be taken now. The message says why."""


def want(game: Game, network: str = "") -> Simulation:
    """As far as it has come. A page calls this for as long as it waits for the rest."""
    new = Simulation.of(game)
    row = Simulation.objects.filter(key=new.key)
    stored = row.first()
    if stored is None or (not stored.rounds and stored.wanted_at <= new.wanted_at - WATCHED_FOR):
        _require_room(network)
    if stored is None:
        new.asked_by = network
        with unless_disk_is_full():
            Simulation.objects.bulk_create([new], ignore_conflicts=True)
            return new
        raise Busy("The server’s disk is full, so no new game can be simulated.")
    if new.wanted_at - stored.wanted_at > (timedelta(1) if stored.is_finished else WATCHED_FOR / 4):
        with unless_disk_is_full():
            row.update(wanted_at=new.wanted_at)
    return stored


def take_step(simulation: Simulation) -> None:
    """The steps start small, so that the first figures come soon."""
    game, done = simulation.to_game(), simulation.rounds
    stop = min(done + min(max(done, FIRST_ROUNDS), MOST_A_STEP), FULL_ROUNDS)
    batches = _simulator(game, simulation.key).batches(done, stop)
    tally = sum(batches, simulation.to_tally() or Tally())
    Simulation.objects.filter(key=simulation.key, rounds=done).update(
        tally=tally.to_dict(),
        rounds=tally.rounds,
        is_finished=stop == FULL_ROUNDS,
        indices=[index.to_dict() for index in store_guide(game.rules).indices[: game.indices]],
        asked_by="",
    )


def delete_unused_simulations() -> None:
    Simulation.objects.filter(wanted_at__lt=timezone.now() - UNUSED_FOR).delete()


def delete_surplus_simulations() -> None:
    surplus = Simulation.objects.order_by("-wanted_at").values_list("key", flat=True)[MOST_KEPT:]
    if keys := list(surplus):
        Simulation.objects.filter(key__in=keys).delete()


def _require_room(network: str) -> None:
    waiting = list(Simulation.objects.owed().filter(rounds=0).values_list("asked_by", flat=True))
    if len(waiting) >= MOST_WAITING or waiting.count(network) >= MOST_FOR_A_NETWORK:
        raise Busy("Other games are waiting for the simulator. Yours starts once there is room.")
    if network and spend(NEW_GAMES, network):
        raise Busy("Too many new games have come from your network. Try again in ten minutes.")


@lru_cache(maxsize=4)
def _simulator(game: Game, key: str) -> Simulator:
    # The site's user may be able to write nowhere else.
    os.environ.setdefault("NUMBA_CACHE_DIR", str(settings.DATA_DIR / "compiled"))
    # With the game as its seed, a shared plan shows the same figures even after a prune.
    seed = zlib.crc32(key.encode())
    return Simulator(game, book_for(game.rules.for_odds()), store_guide(game.rules), seed)
