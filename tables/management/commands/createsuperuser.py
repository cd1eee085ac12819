from typing import Any

from django.contrib.auth.management.commands import createsuperuser
from django.core.management import call_command


class Command(createsuperuser.Command):
    """Django's createsuperuser, made to work before the site has ever been started."""

    def execute(self, *args: Any, **options: Any) -> Any:
        call_command("migrate", verbosity=0)
        return super().execute(*args, **options)
