"""granian, set up for this site."""

import signal
import socket
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from importlib import import_module
from typing import Any

from django.conf import settings
from granian import Granian
from granian.constants import HTTPModes, Interfaces
from granian.log import LogLevels

from blackjack_site.database import disconnect
from blackjack_site.processes import exit_with_parent, kept_running

WSGI_MODULE = "blackjack_site.wsgi"
MOST_CONNECTIONS = 10_000  # in each worker
SPARE_FILES = 128  # for the database, static files and the like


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
    connections = _allow_connections()
    server = _Server(
        WSGI_MODULE,
        address=address,
        port=port,
        interface=Interfaces.ASGI,
        http=HTTPModes.http1,
        websockets=False,
        workers=workers,
        backpressure=connections,
        respawn_failed_workers=True,
        workers_kill_timeout=5,
        log_level=LogLevels.error,
    )
    if sys.platform != "win32":
        # Under nohup the signal is ignored, and must stay so.
        ignored = signal.getsignal(signal.SIGHUP) == signal.SIG_IGN
        hang_up = signal.SIG_IGN if ignored else server.signal_handler_interrupt
        # granian would reload, and so outlive a terminal that is closed.
        server.on_startup(lambda: signal.signal(signal.SIGHUP, hang_up))
    with ExitStack() as running:

        def when_listening() -> None:
            # Only now, so that no web worker is forked while this process has another thread.
            running.enter_context(kept_running("work"))
            ready()

        server.ready = when_listening
        on_the_network = local_address(address) != address and not settings.PUBLIC_URL
        server.serve(target_loader=partial(_start_worker, threads, connections, on_the_network))


def _allow_connections() -> int:
    """Raise the limit on open files, often 1,024. Returns how many connections fit in it."""
    if sys.platform == "win32":
        return MOST_CONNECTIONS
    import resource

    wanted = MOST_CONNECTIONS + SPARE_FILES
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if hard != resource.RLIM_INFINITY:
        wanted = min(wanted, hard)
    try:
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
    except (OSError, ValueError):
        wanted = soft
    return max(wanted - SPARE_FILES, wanted // 2)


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


def _start_worker(threads: int, connections: int, on_the_network: bool, module: str) -> Any:
    exit_with_parent()
    django = import_module(module).application
    # Where workers are not forked, Django has only now been set up.
    from blackjack_site.front.application import Front

    return Front(django, threads, connections, on_the_network)
