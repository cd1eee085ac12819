"""Turning the work that is owed into tasks, one for each key."""

from collections.abc import Callable, Iterable
from datetime import timedelta
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any, TypeVar

from django.db.models import Q
from django.utils import timezone
from django_tasks import TaskResultStatus
from django_tasks.base import Task
from django_tasks_db.models import DBTaskResult

RETRY_AFTER = timedelta(minutes=1)
UNFINISHED = Q(status__in=[TaskResultStatus.READY, TaskResultStatus.RUNNING])

Key = int | str
AnyTask = TypeVar("AnyTask", bound=Task[Any, Any])

_owed: list[tuple[Task[Any, Any], Callable[[], Iterable[Key]]]] = []


def owed(keys: Callable[[], Iterable[Key]]) -> Callable[[AnyTask], AnyTask]:
    """Ask for the task whenever `keys` lists a key. It is called every second, so use an index."""

    def register(task: AnyTask) -> AnyTask:
        _owed.append((task, keys))
        return task

    return register


def ask_for(task: Task[Any, Any], *keys: Key) -> None:
    """Enqueue the task for each key, unless it is waiting, running, or has only just failed."""
    if not keys:
        return
    just_failed = Q(status=TaskResultStatus.FAILED, finished_at__gt=timezone.now() - RETRY_AFTER)
    results = DBTaskResult.objects.filter(UNFINISHED | just_failed, task_path=task.module_path)
    asked = {call["args"][0] for call in results.values_list("args_kwargs", flat=True)}
    for key in keys:
        if key not in asked:
            task.enqueue(key)


def ask_for_all_owed() -> None:
    import_tasks()
    for task, keys in _owed:
        ask_for(task, *keys())


@cache
def import_tasks() -> None:
    for path in sorted(Path(__file__).parents[1].glob("*/tasks.py")):
        import_module(f"tables.{path.parent.name}.tasks")
