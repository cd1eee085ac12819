from typing import Any

from django.core.management import BaseCommand
from django.db import transaction

from tables.management.retiring import retire_live_shoes


class Command(BaseCommand):
    help = (
        "Replace the cards that players may have seen since a backup was made. Run it after "
        "pg_restore, before the site starts. restore does this by itself."
    )

    def handle(self, *args: Any, **options: Any) -> None:
        with transaction.atomic():
            self.stdout.write(str(retire_live_shoes()))
