"""A throwaway site on each database, served as a host serves it, and the verdict on a run."""

import asyncio
import os
import signal
import statistics
import subprocess
import sys
import tempfile
from argparse import ArgumentParser, Namespace
from collections.abc import Awaitable, Callable
from contextlib import ExitStack, suppress
from pathlib import Path

from benchmarks.postgres import Postgres, free_port, postgres

ROOT = Path(__file__).resolve().parent.parent
DATABASES = ["sqlite", "postgresql"]
PASSWORD = "green-felt-21"
REGULAR = "regular"  # the busiest player in a crowd
# No run goes on for longer than this, whatever the server does.
MOST_SECONDS = 1200


class Fault(Exception):
    """The site broke a promise, and the run cannot go on."""


class Server:
    """`manage.py serve`, in a process group of its own."""

    def __init__(self, site: "Site", *options: str) -> None:
        self.site, self.options, self.port = site, options, free_port()
        self.start()
        site.cleanup.callback(self.kill)

    def start(self) -> None:
        with self.site.log.open("a") as log:
            self.process = subprocess.Popen(
                [sys.executable, "manage.py", "serve", f"--port={self.port}", *self.options],
                cwd=self.site.checkout,
                env=self.site.environ,
                stdout=subprocess.PIPE,
                stderr=log,
                start_new_session=True,
            )
        assert self.process.stdout
        if b"is ready" not in self.process.stdout.readline():
            raise Fault(f"The server did not start:\n{self.site.log.read_text()}")

    def kill(self) -> None:
        """kill -9, workers and all."""
        if self.process.returncode is None:
            with suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.communicate()

    def peak_worker_megabytes(self) -> float:
        """The most resident memory that any worker has ever had. Linux only."""
        return max(self._megabytes("VmHWM"))

    def megabytes(self) -> float:
        """The workers' resident memory now, added up. Linux only."""
        return sum(self._megabytes("VmRSS"))

    def cpu_seconds(self) -> float:
        """What the workers have used so far, in user and system time. Linux only."""
        rows = [text.rpartition(")")[2].split() for text in self._of_workers("stat")]
        return sum(int(row[11]) + int(row[12]) for row in rows) / os.sysconf("SC_CLK_TCK")

    def _megabytes(self, key: str) -> list[float]:
        statuses = self._of_workers("status")
        return [int(text.partition(f"{key}:")[2].split()[0]) * 1024 / 1e6 for text in statuses]

    def _of_workers(self, name: str) -> list[str]:
        pid = self.process.pid
        workers = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
        return [Path(f"/proc/{worker}/{name}").read_text() for worker in workers]


class Site:
    def __init__(self, database: str, cleanup: ExitStack, checkout: Path = ROOT) -> None:
        self.database, self.cleanup, self.checkout = database, cleanup, checkout
        folder = Path(cleanup.enter_context(tempfile.TemporaryDirectory(prefix="blackjack-")))
        self.sqlite_file = folder / "blackjack.sqlite3"
        self.log = folder / "errors.log"
        self.postgres: Postgres | None = None
        if database == "postgresql":
            self.postgres = cleanup.enter_context(postgres())
        # None of the caller's settings, so that a run can never touch a real site.
        self.environ = {
            **{name: text for name, text in os.environ.items() if "BLACKJACK_" not in name},
            "BLACKJACK_DATA_DIR": str(folder),
            "DATABASE_URL": self.postgres.url if self.postgres else "",
            "DJANGO_SETTINGS_MODULE": "blackjack_site.settings",
        }

    def manage(self, *arguments: str) -> str:
        command = [sys.executable, "manage.py", *arguments]
        done = subprocess.run(command, cwd=ROOT, env=self.environ, capture_output=True, text=True)
        if done.returncode:
            raise Fault(f"manage.py {arguments[0]} failed:\n{done.stdout}{done.stderr}")
        return done.stdout

    def shell(self, code: str) -> str:
        return self.manage("shell", "--no-imports", "--command", code)

    def fill(self, rounds: int) -> None:
        self.shell(f"from benchmarks.crowd import fill; fill({rounds})")


class Report:
    """Prints figures, and remembers whether any missed its target."""

    def __init__(self) -> None:
        self.failed = False

    def line(self, text: str, ok: bool = True) -> None:
        self.failed |= not ok
        print(f"  {text}" if ok else f"! {text}  <- FAULT", flush=True)


def milliseconds(seconds: list[float], percentile: int = 50) -> float:
    return 1000 * statistics.quantiles(seconds, n=100, method="inclusive")[percentile - 1]


def parser_for(description: str | None, databases: list[str] = DATABASES) -> ArgumentParser:
    parser = ArgumentParser(description=description)
    parser.add_argument("--databases", nargs="+", choices=databases, default=databases)
    return parser


def run(measure: Callable[[Site, Namespace, Report], Awaitable[None]], options: Namespace) -> None:
    """Measure a new site on each database, and exit 1 if there was a fault."""
    # Servers are stopped on the way out, which SIGTERM would otherwise skip.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    report = Report()
    for database in options.databases:
        print(database, flush=True)
        with ExitStack() as cleanup:
            site = Site(database, cleanup)
            try:
                asyncio.run(asyncio.wait_for(measure(site, options, report), MOST_SECONDS))
            except Exception as error:
                log = site.log.read_text()[-2000:] if site.log.exists() else ""
                report.line(f"{log}{type(error).__name__}: {error}", ok=False)
    sys.exit(report.failed)
