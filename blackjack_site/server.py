"""granian, set up for this site."""

import multiprocessing
import os
import socket
import threading
import time
from collections.abc import Callable
from importlib import import_module
from typing import Any

from granian import Granian
from granian.constants import HTTPModes, Interfaces
from granian.log import LogLevels

from blackjack_site.database import disconnect

WSGI_MODULE = "blackjack_site.wsgi"


def free_address(host: str, port: int) -> str:
    """The IP address of `host`. Raise OSError if the site cannot listen there.

    granian would not say: on Linux it shares a port with another granian, and each gets half of
    the requests.
    """
    found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
    family, *_, address = min(found, key=lambda entry: entry[0] != socket.AF_INET)
    socket.create_server(address[:2], family=family).close()
    return str(address[0])


def local_address(address: str) -> str:
    """Where this machine reaches a server that listens on `address`."""
    return {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(address, address)


def run(address: str, port: int, workers: int, threads: int, ready: Callable[[], None]) -> None:
    """Serve until interrupted. Call `ready` once the port accepts connections."""
    # Loaded before the workers fork, so that they share its memory and start at once.
    import_module(WSGI_MODULE)
    disconnect()
    server = _Server(
        WSGI_MODULE,
        address=address,
        port=port,
        interface=Interfaces.WSGI,
        http=HTTPModes.http1,
        websockets=False,
        workers=workers,
        blocking_threads=threads,
        respawn_failed_workers=True,
        workers_kill_timeout=5,
        log_level=LogLevels.error,
    )
    server.ready = ready
    server.serve(target_loader=_start_worker)


class _Server(Granian):  # type: ignore[misc, valid-type]
    ready: Callable[[], None]

    def startup(self, *arguments: Any) -> None:
        # granian's own start-up hooks run before any worker listens.
        super().startup(*arguments)
        address = (local_address(self.bind_addr), self.bind_port)
        while not self.main_loop_interrupt.is_set():
            try:
                socket.create_connection(address, timeout=1).close()
            except OSError:
                time.sleep(0.02)
            else:
                self.ready()
                return


def _start_worker(module: str) -> Any:
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    return import_module(module).application


def _exit_with_parent() -> None:
    """Workers left behind by `kill -9` would hold the port against the next start."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
