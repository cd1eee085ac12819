from datetime import UTC, datetime, timedelta
from random import Random

import pytest

from tables.drills.kinds.base import DrillKind
from tests.helpers import Clock


@pytest.fixture(autouse=True)
def seeded_questions(monkeypatch):
    monkeypatch.setattr(DrillKind, "rng", Random(1))


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    # Mistakes are stamped by the real clock, so this one starts ahead of it.
    return Clock(monkeypatch, datetime.now(UTC).replace(hour=12, minute=0) + timedelta(days=1))
