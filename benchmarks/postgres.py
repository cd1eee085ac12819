"""A throwaway PostgreSQL on loopback.

`python -m benchmarks.postgres COMMAND...` runs a command with DATABASE_URL pointing at one.
"""

import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


class Postgres:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.port = free_port()
        self.url = f"postgres://postgres@127.0.0.1:{self.port}/postgres"
        # Debian keeps the server's programs off PATH.
        debian = sorted(map(str, Path("/usr/lib/postgresql").glob("*/bin/pg_ctl")))
        self.pg_ctl = shutil.which("pg_ctl") or (debian[-1] if debian else "")
        if not self.pg_ctl:
            sys.exit("PostgreSQL is not installed: there is no pg_ctl on PATH.")
        # PostgreSQL will not run as root.
        self.user = "postgres" if os.geteuid() == 0 else None
        if self.user:
            shutil.chown(folder, self.user)
        self.control("initdb", "-o", "--auth=trust --username=postgres -E UTF8 --locale=C.UTF-8")

    def start(self) -> None:
        options = f"-h 127.0.0.1 -p {self.port} -k {self.folder}"
        self.control("start", "--log", str(self.folder / "log"), "-o", options)

    def stop(self, mode: str = "fast") -> None:
        if (self.folder / "data/postmaster.pid").exists():
            self.control("stop", "--mode", mode)

    @contextmanager
    def paused(self) -> Iterator[None]:
        """SIGSTOP: every socket stays open, and nothing answers. Linux only."""
        pid = (self.folder / "data/postmaster.pid").read_text().split()[0]
        os.kill(int(pid), signal.SIGSTOP)
        family = [pid, *Path(f"/proc/{pid}/task/{pid}/children").read_text().split()]
        try:
            _signal_all(family, signal.SIGSTOP)
            yield
        finally:
            _signal_all(family, signal.SIGCONT)

    def control(self, *arguments: str) -> None:
        command = [self.pg_ctl, "--pgdata", str(self.folder / "data"), "--silent", *arguments]
        subprocess.run(command, user=self.user, cwd=self.folder, check=True)


def _signal_all(pids: list[str], number: signal.Signals) -> None:
    for pid in pids:
        with suppress(ProcessLookupError):
            os.kill(int(pid), number)


@contextmanager
def postgres() -> Iterator[Postgres]:
    with tempfile.TemporaryDirectory(prefix="blackjack-postgres-") as folder:
        server = Postgres(Path(folder))
        try:
            server.start()
            yield server
        finally:
            server.stop()


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    with postgres() as running:
        sys.exit(subprocess.call(sys.argv[1:], env=os.environ | {"DATABASE_URL": running.url}))
