import pytest
from django.utils import timezone

from tests.helpers import Clock, make_player


@pytest.fixture(autouse=True)
def clock(monkeypatch, settings, tmp_path):
    settings.DATA_DIR = tmp_path  # where an outage leaves its mark
    return Clock(monkeypatch, timezone.now())


@pytest.fixture
def bob(alice):
    return make_player("Bob")


@pytest.fixture
def carol(alice):
    return make_player("Carol")
