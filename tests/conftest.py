import hashlib
import itertools

import pytest

from tables.play.services import shoes
from tests.helpers import make_player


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
