import os

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from tables.web import downtime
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


@pytest.fixture
def restart(clock, settings):
    """Marks the site as having come back just now."""

    def mark():
        downtime.note()
        os.utime(settings.DATA_DIR / "last-outage", (clock.now.timestamp(),) * 2)

    return mark


@pytest.fixture
def queries_of():
    def count(act, *args):
        with CaptureQueriesContext(connection) as queries:
            act(*args)
        return len(queries)

    return count
