from datetime import timedelta

import pytest
from django.utils import timezone

from tests.matches.helpers import new_match


@pytest.fixture
def match(alice):
    """Alice's, of five rounds, and open."""
    return new_match(alice)


@pytest.fixture
def wait(monkeypatch):
    """Stops the site's clock. `wait(seconds=5)` moves it on."""
    now = [timezone.now() + timedelta(minutes=1)]  # well after the database started
    monkeypatch.setattr(timezone, "now", lambda: now[0])

    def move_on(**length):
        now[0] += timedelta(**length)

    return move_on
