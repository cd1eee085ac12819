import signal
from contextlib import suppress
from typing import Any

from django.core.management import BaseCommand

from blackjack_site.database import disconnect_and_checkpoint
from tables.coach.odds import warm_up
from tables.tasks.workers import Workers


class Command(BaseCommand):
    help = "Do the site's slow work, such as mail and custom charts. serve runs this by itself."

    def handle(self, *args: Any, **options: Any) -> None:
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with suppress(KeyboardInterrupt):
            warm_up()  # once, for every worker that is forked
            Workers().run()
        disconnect_and_checkpoint()
