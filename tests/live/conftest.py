from datetime import timedelta

import pytest
from django.utils import timezone

from tests.helpers import make_player


class Time:
    """Stands still until a test moves it."""

    def __init__(self):
        self.now = timezone.now()

    def passes(self, seconds):
        self.now += timedelta(seconds=seconds)


@pytest.fixture(autouse=True)
def time(monkeypatch, settings, tmp_path):
    settings.DATA_DIR = tmp_path  # where an outage leaves its mark
    time = Time()
    monkeypatch.setattr(timezone, "now", lambda: time.now)
    return time


@pytest.fixture
def bob(alice):
    return make_player("Bob")


@pytest.fixture
def carol(alice):
    return make_player("Carol")
