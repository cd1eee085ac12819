from typing import Any

from django.core.management.commands import migrate

from blackjack_site.database import exclusive_setup


class Command(migrate.Command):
    """Django's migrate, made safe on a new install and for servers that start together."""

    def execute(self, *args: Any, **options: Any) -> str | None:
        with exclusive_setup():
            return super().execute(*args, **options)
