"""Slow work, done outside the pages' threads through Django's Tasks.

A feature keeps its tasks in its `tasks.py`. Each takes one key, and can safely run twice:

    @owed(lambda: Match.objects.due().values_list("pk", flat=True))
    @task(queue_name="default")
    def close_match(pk: int) -> None: ...

The feature's own rows say what is owed, so a task that is lost, killed or fails is asked for again.
"""

from .owing import ask_for, ask_for_all_owed, owed

__all__ = ["ask_for", "ask_for_all_owed", "owed"]
