from datetime import timedelta

import pytest
from django.utils import timezone

from tests.helpers import Clock
from tests.matches.helpers import new_match


@pytest.fixture
def match(alice):
    """Alice's, of five rounds, and open."""
    return new_match(alice)


@pytest.fixture
def wait(monkeypatch):
    """Stops the site's clock. `wait(seconds=5)` moves it on."""
    start = timezone.now() + timedelta(minutes=1)  # well after the database started
    return Clock(monkeypatch, start).wait
