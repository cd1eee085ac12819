from typing import Any

from django.core.management import BaseCommand
from django.db import transaction

from tables.management.retiring import retire_live_shoes


class Command(BaseCommand):
    help = (
        "After pg_restore, and before the site starts: replace the cards that players may have "
        "seen since the backup was made. restore does this by itself."
    )

    def handle(self, *args: Any, **options: Any) -> None:
        with transaction.atomic():
            self.stdout.write(str(retire_live_shoes()))
