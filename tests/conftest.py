import hashlib
import itertools
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest
from django.db import connection
from django.utils import timezone

from tables.models import Allowance
from tables.planner.services import simulations
from tables.play.services import seats, shoes
from tables.strategy import waiting
from tables.tasks import ask_for
from tests.helpers import Clock, make_player, run_tasks


@pytest.fixture(autouse=True)
def _short_simulations(monkeypatch):
    """Two steps, and enough rounds to tell a winning ramp from a losing one."""
    monkeypatch.setattr(simulations, "FIRST_ROUNDS", 2_000_000)
    monkeypatch.setattr(simulations, "FULL_ROUNDS", 4_000_000)


@pytest.fixture
def seeded_shoes(monkeypatch):
    """The same server seeds, and so the same cards, on every run."""
    seeds = (hashlib.sha256(str(n).encode()).hexdigest() for n in itertools.count())
    monkeypatch.setattr(shoes, "new_server_seed", lambda: next(seeds))


@pytest.fixture(autouse=True)
def _no_kept_seats(monkeypatch):
    """Each test has a new database, whose ids an earlier test's seats would match."""
    monkeypatch.setattr(seats, "_kept", {})


@pytest.fixture
def alice(db, seeded_shoes):
    return make_player("Alice")


@pytest.fixture
def as_alice(client, alice):
    """A test client that is logged in."""
    client.force_login(alice)
    return client


@pytest.fixture
def use_up(monkeypatch):
    """Spends the rest of a rate limit. The clock is stopped, so its period cannot end meanwhile."""
    Clock(monkeypatch, timezone.now())

    def spend_the_rest(limit):
        assert Allowance.objects.filter(key__startswith=limit.what).update(used=limit.times) == 1

    return spend_the_rest


@pytest.fixture
def task_worker(transactional_db):
    """Runs tasks in the background, for tests with a browser. Others call `run_tasks`."""
    over = Event()

    def work():
        try:
            while not over.wait(0.1):
                run_tasks()
        finally:
            connection.close()

    with ThreadPoolExecutor(1) as pool:
        worker = pool.submit(work)
        yield
        over.set()
        worker.result()


@pytest.fixture(autouse=True)
def quick_solver(monkeypatch):
    """A page finds a book or an edge ready as soon as it asks. `slow_solver` undoes that."""

    def at_once_but_for_guides(task, key):
        return ask_for(task, key) if key.startswith("guide:") else task.call(key)

    monkeypatch.setattr(waiting, "ask_for", at_once_but_for_guides)


@pytest.fixture
def slow_solver(quick_solver, monkeypatch):
    monkeypatch.setattr(waiting, "ask_for", ask_for)
