from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import call_command
from django.utils import timezone

from tables.engine import VEGAS
from tables.models import Simulation
from tables.planner import tasks
from tables.planner.services import simulations
from tables.simulator import Game
from tests.helpers import run_tasks
from tests.planner.helpers import PLANNER, planned

GAME = Game(VEGAS.rules)


def last_wanted(**ago):
    Simulation.objects.update(wanted_at=timezone.now() - timedelta(**ago))


def test_a_step_that_runs_twice_counts_once():
    stale = simulations.want(GAME)
    simulations.take_step(stale)
    first = Simulation.objects.get()
    simulations.take_step(first)
    simulations.take_step(stale)
    done = Simulation.objects.get()
    assert (first.rounds, first.is_finished) == (2_000_000, False)
    assert (done.rounds, done.to_tally().rounds, done.is_finished) == (4_000_000, 4_000_000, True)
    assert done.to_tally() != first.to_tally() + first.to_tally()


def test_every_game_has_first_figures_before_any_is_sharpened(monkeypatch):
    started_from = []

    def take_step(simulation):
        started_from.append(simulation.rounds)
        simulations.take_step(simulation)

    monkeypatch.setattr(tasks, "take_step", take_step)
    for indices in (0, 1):
        simulations.want(Game(VEGAS.rules, indices))
    run_tasks()
    assert started_from == [0, 0, 2_000_000, 2_000_000]


def test_a_game_that_nobody_watches_waits_until_somebody_does(client):
    simulations.take_step(simulations.want(GAME))
    last_wanted(minutes=1)
    assert run_tasks() == 0
    assert "Sharpening: 2 million rounds" in client.get(PLANNER).text
    assert run_tasks() == 1
    assert Simulation.objects.get().is_finished


def test_one_network_cannot_fill_the_queue(client):
    for indices in range(simulations.MOST_FOR_A_NETWORK + 3):
        page = client.get(PLANNER, {"indices": indices})
    assert "Other games are waiting" in page.text
    assert 'id="poll"' in page.text
    assert Simulation.objects.count() == simulations.MOST_FOR_A_NETWORK
    assert "Dealing" in client.get(PLANNER, REMOTE_ADDR="192.0.2.1").text


def test_nor_can_many():
    for number in range(simulations.MOST_WAITING):
        simulations.want(Game(VEGAS.rules, number), f"192.0.2.{number}")
    with pytest.raises(simulations.Busy):
        simulations.want(Game(VEGAS.rules, 100), "192.0.2.200")


def test_new_games_are_rate_limited_and_known_ones_are_not(client, use_up):
    planned(client)
    use_up(simulations.NEW_GAMES)
    assert "Too many new games" in client.get(PLANNER, {"others": 1}).text
    assert "This ramp wins" in client.get(PLANNER).text


def test_prune_clears_those_unused_for_a_month(client):
    planned(client)
    simulations.want(Game(VEGAS.rules, others=1))
    last_wanted(days=31)
    client.get(PLANNER)
    call_command("prune", stdout=StringIO())
    assert Simulation.objects.get().to_game() == GAME


def test_only_so_many_are_kept(monkeypatch):
    monkeypatch.setattr(simulations, "MOST_KEPT", 1)
    simulations.want(Game(VEGAS.rules, others=1))
    last_wanted(days=1)
    simulations.want(GAME)
    run_tasks()
    assert Simulation.objects.get().to_game() == GAME
