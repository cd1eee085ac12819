from typing import Any

from django.core.management import BaseCommand, CommandError
from tqdm import tqdm

from tables.management import quiet_on_closed_pipe
from tables.management.auditing import mismatches
from tables.models import Round


class Command(BaseCommand):
    help = (
        "Check every shoe against its seeds, every round against its shoe, and every bankroll, "
        "counter and standing against the rounds. The site can keep running."
    )

    def handle(self, *args: Any, verbosity: int, **options: Any) -> None:
        checked = found = 0
        progress = tqdm(
            total=Round.objects.count(), unit=" rounds", mininterval=1, disable=not verbosity
        )

        def count_round() -> None:
            nonlocal checked
            checked += 1
            progress.update()

        with progress, quiet_on_closed_pipe():
            for mismatch in mismatches(count_round):
                found += 1
                progress.clear()
                self.stdout.write(mismatch)
        if found:
            raise CommandError(f"Rounds checked: {checked:,}. Mismatches: {found:,}.")
        self.stdout.write(f"Rounds checked: {checked:,}. No mismatches.")
