"""Starting a worker for each queue that has tasks, and noticing tasks that have lost theirs.

A worker is django-tasks-db's own, and ends when its queue is empty. So an idle site holds no
simulator in memory, and takes no write lock to look for work.
"""

import logging
import secrets
import time
from collections import defaultdict
from datetime import timedelta
from multiprocessing import Process

from django.db import Error, close_old_connections
from django.db.models import Q
from django.utils import timezone
from django_tasks import TaskResultStatus
from django_tasks_db.models import DBTaskResult

from blackjack_site.database import disconnect
from blackjack_site.processes import run_command, stop

from .owing import RETRY_AFTER, ask_for_all_owed

LOOK_SECONDS, SWEEP_SECONDS = 0.1, 1
# Most tasks take locks that a player may wait for, so they must not be starved altogether.
NICENESS = defaultdict(lambda: 5, simulations=15)
STOP_SECONDS = 0.5
# A running task's start is moved up this often. One that falls far behind lost its whole server.
HEARTBEAT, LOST_AFTER = timedelta(seconds=3), timedelta(seconds=15)

logger = logging.getLogger(__name__)


class Workers:
    def __init__(self) -> None:
        self.by_queue: dict[str, Process] = {}
        self.prefix = secrets.token_hex(8)  # of the names of this server's workers

    def run(self) -> None:
        """Until interrupted. It outlasts the database's troubles."""
        in_trouble = False
        try:
            while True:
                try:
                    self.sweep()
                    for _ in range(round(SWEEP_SECONDS / LOOK_SECONDS)):
                        self.start_those_needed()
                        time.sleep(LOOK_SECONDS)
                    in_trouble = False
                except Error as error:
                    if not in_trouble:
                        logger.error("Tasks wait for the database: %s", error)
                    in_trouble = True
                    time.sleep(SWEEP_SECONDS)
                close_old_connections()
        finally:
            for worker in self.by_queue.values():
                stop(worker, STOP_SECONDS)

    def sweep(self) -> None:
        """Forget the tasks that are finished or lost, and ask for whatever is still owed."""
        now = timezone.now()
        self.by_queue = {queue: w for queue, w in self.by_queue.items() if w.is_alive()}
        alive = {worker.name for worker in self.by_queue.values()}
        for result in DBTaskResult.objects.running():
            row, name = DBTaskResult.objects.running().filter(pk=result.pk), result.worker_ids[-1]
            silence = now - (result.started_at or now)
            if name in alive:
                if silence > HEARTBEAT:
                    row.update(started_at=now)
            elif name.startswith(self.prefix) or silence > LOST_AFTER:
                row.delete()
        finished = DBTaskResult.objects.filter(
            Q(status=TaskResultStatus.SUCCESSFUL) | Q(finished_at__lt=now - RETRY_AFTER)
        )
        if finished.exists():  # Deleting nothing would still take SQLite's write lock.
            finished.delete()
        ask_for_all_owed()

    def start_those_needed(self) -> None:
        waiting = DBTaskResult.objects.ready().order_by().values_list("queue_name", flat=True)
        for queue in list(waiting.distinct()):
            # One that failed waits for the next sweep, so that it cannot fail in a tight loop.
            if queue not in self.by_queue or self.by_queue[queue].exitcode == 0:
                self.by_queue[queue] = self._start(queue)

    def _start(self, queue: str) -> Process:
        name = f"{self.prefix}-{secrets.token_hex(4)}"
        command = ["db_worker", f"--queue-name={queue}", f"--worker-id={name}", "--batch"]
        worker = Process(
            name=name,
            target=run_command,
            args=[*command, "--no-startup-delay", "--no-reload"],
            kwargs={"niceness": NICENESS[queue]},
        )
        disconnect()
        worker.start()
        return worker
