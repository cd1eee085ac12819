"""The time for one decision, at any table. It is told what time it is, and needs no Django."""

import math
from dataclasses import dataclass
from datetime import datetime, timedelta

GRACE = timedelta(seconds=1)  # A press that left in time may still be on its way.
RECONNECTING = timedelta(seconds=30)  # Every open page is back this long after an outage.


@dataclass(frozen=True)
class Clock:
    since: datetime
    seconds: int

    @classmethod
    def until(cls, deadline: datetime, seconds: int) -> "Clock":
        return cls(deadline - timedelta(seconds=seconds), seconds)

    @property
    def deadline(self) -> datetime:
        """What the page counts down to."""
        return self.since + timedelta(seconds=self.seconds)

    @property
    def runs_out_at(self) -> datetime:
        """When the table stops waiting."""
        return self.deadline + GRACE

    def seconds_left(self, now: datetime) -> int:
        return min(max(math.ceil((self.deadline - now).total_seconds()), 0), self.seconds)


def fair_start(since: datetime, outage: datetime, now: datetime) -> datetime:
    """When a wait that began at `since` counts from, if the site was last down at `outage`.

    It starts again when somebody is first back, but not for one who comes long afterwards.
    """
    return since if since >= outage else max(min(now, outage + RECONNECTING), outage)
