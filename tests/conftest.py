import hashlib
import itertools

import pytest
from django.utils import timezone

from tables.models import Allowance
from tables.play.services import shoes
from tests.helpers import Clock, make_player


@pytest.fixture
def seeded_shoes(monkeypatch):
    """The same server seeds, and so the same cards, on every run."""
    seeds = (hashlib.sha256(str(n).encode()).hexdigest() for n in itertools.count())
    monkeypatch.setattr(shoes, "new_server_seed", lambda: next(seeds))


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
