"""A press counts from when it arrived, however long it waits for a thread or a lock."""

import asyncio
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime

from django.utils import timezone

from tables.web import downtime

LOOK_SECONDS = 0.25  # The clock's grace covers a quicker press.


class WaitingPresses:
    """Tells every process when this worker's oldest unanswered press arrived."""

    def __init__(self) -> None:
        self.worker = secrets.token_hex(8)
        self.arrivals: list[datetime] = []
        self.is_looking = False

    @contextmanager
    def waiting(self) -> Iterator[None]:
        self.arrivals.append(arrived_at := timezone.now())
        if not self.is_looking:
            self.is_looking = True
            asyncio.get_running_loop().call_later(LOOK_SECONDS, self._look)
        try:
            yield
        finally:
            self.arrivals.remove(arrived_at)

    def _look(self) -> None:
        self.is_looking = bool(self.arrivals)
        if self.arrivals:
            downtime.note_waiting(self.worker, self.arrivals[0])
            asyncio.get_running_loop().call_later(LOOK_SECONDS, self._look)
        else:
            downtime.note_answered(self.worker)
