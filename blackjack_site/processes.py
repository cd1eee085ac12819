"""The processes that the site starts beside its web workers. None outlives its parent."""

import multiprocessing
import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from multiprocessing.process import BaseProcess

import django
from django.core.management import call_command

RESTART_SECONDS = 1
STOP_SECONDS = 3


def run_command(*arguments: str, niceness: int = 0) -> None:
    """A child process's whole life: one management command."""
    exit_with_parent()
    if sys.platform != "win32":
        os.nice(niceness)
    with suppress(KeyboardInterrupt):
        django.setup()
        call_command(*arguments)


@contextmanager
def kept_running(command: str) -> Iterator[None]:
    """Run a management command in a process of its own, and start it again if it ends."""
    over = threading.Event()

    def keep() -> None:
        while not over.is_set():
            # A fork would inherit the server's threads, sockets and signal handlers.
            process = multiprocessing.get_context("spawn").Process(
                target=run_command, args=[command]
            )
            process.start()
            while not over.wait(RESTART_SECONDS) and process.is_alive():
                pass
            stop(process, STOP_SECONDS)

    keeper = threading.Thread(target=keep, daemon=True)
    keeper.start()
    try:
        yield
    finally:
        over.set()
        keeper.join()


def stop(process: BaseProcess, seconds: float) -> None:
    """Ask it to end, and kill it if that takes longer."""
    process.terminate()
    process.join(seconds)
    process.kill()
    process.join()


def exit_with_parent() -> None:
    """A child left behind by `kill -9` would hold the port or the database against a new start."""

    def watch(parent: BaseProcess) -> None:
        parent.join()
        os._exit(1)

    if parent := multiprocessing.parent_process():
        threading.Thread(target=watch, args=[parent], daemon=True).start()
