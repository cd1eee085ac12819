from datetime import UTC, datetime, timedelta
from random import Random

import pytest
from django.utils import timezone

from tables.drills.kinds.base import DrillKind


@pytest.fixture(autouse=True)
def seeded_questions(monkeypatch):
    monkeypatch.setattr(DrillKind, "rng", Random(1))


class Clock:
    def __init__(self):
        # Mistakes are stamped by the real clock, so this one starts ahead of it.
        self.now = datetime.now(UTC).replace(hour=12, minute=0) + timedelta(days=1)

    def wait(self, **time):
        self.now += timedelta(**time)


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    clock = Clock()
    monkeypatch.setattr(timezone, "now", lambda: clock.now)
    return clock
