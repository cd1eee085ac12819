import shutil
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from tqdm import tqdm

from blackjack_site import server
from blackjack_site.data_folder import writing_to
from blackjack_site.database import disconnect_and_checkpoint, exclusive_setup
from blackjack_site.secret_key import settle_secret_key
from tables.management.backups import is_unopened_backup, open_backup
from tables.strategy.books import store_named_books
from tables.strategy.calculations import answer_now, named_questions, unanswered
from tables.web.addresses import network_address

MOST = {"port": 65535, "workers": 64, "threads": 16}


class Command(BaseCommand):
    help = "Run the whole site: migrate, collect the static files, and serve."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--host", default="127.0.0.1", help="0.0.0.0 lets in other machines (%(default)s)"
        )
        parser.add_argument("--port", type=int, default=8000, help="(%(default)s)")
        parser.add_argument(
            "--workers", type=int, default=2, help="processes, about one a core (%(default)s)"
        )
        parser.add_argument(
            "--threads", type=int, default=2, help="threads in each worker (%(default)s)"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        for name, most in MOST.items():
            if not 1 <= options[name] <= most:
                raise CommandError(f"--{name} must be from 1 to {most}.")
        host, port = options["host"], options["port"]
        if settings.SECURE_SSL_REDIRECT and not settings.TRUSTED_PROXIES:
            # Every request would look like plain HTTP, and be redirected to itself for ever.
            raise CommandError(
                "An https BLACKJACK_PUBLIC_URL needs a proxy in front, and its address in "
                "BLACKJACK_TRUSTED_PROXIES, such as 127.0.0.1."
            )
        try:
            address = server.free_address(host, port)
        except UnicodeError:
            raise CommandError(f"--host must be an address or a name, not {host!r}.") from None
        except OSError as error:
            cause = (error.strerror or "").partition(" (")[0]
            raise CommandError(
                f"Cannot listen on {host}, port {port}: {cause}. Choose another --host or --port."
            ) from None

        call_command("migrate", verbosity=0)
        with exclusive_setup():
            if is_unopened_backup():
                self.stderr.write(f"This database is a backup. {open_backup()}")
            settle_secret_key()
            due = unanswered(named_questions())
            quiet = not (due and self.stderr.isatty())
            for question in tqdm(due, "Working out charts and indices", disable=quiet):
                answer_now(question)
            store_named_books()
            collect_static_files()

        server.run(
            address,
            port,
            options["workers"],
            options["threads"],
            ready=lambda: self.announce(address, port),
        )
        disconnect_and_checkpoint()

    def announce(self, address: str, port: int) -> None:
        host = server.local_address(address)
        url = f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"
        self.stdout.write(f"Blackjack is ready at {url} (Ctrl-C stops it)")
        if settings.PUBLIC_URL:
            self.stdout.write(f"It answers only as {settings.PUBLIC_URL}/")
        elif host != address and (shared := network_address()):
            self.stdout.write(f"Others on your network can use http://{shared}:{port}/")
        self.stdout.write(f"Data folder: {settings.DATA_DIR}")
        self.stdout.flush()


def collect_static_files() -> None:
    with writing_to(settings.DATA_DIR):
        try:
            call_command("collectstatic", interactive=False, verbosity=0)
        except OSError:
            # The next start would take a file that was cut short for a whole one.
            shutil.rmtree(settings.STATIC_ROOT, ignore_errors=True)
            raise
