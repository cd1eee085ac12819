import getpass
from typing import Any

from django.contrib.auth.management.commands import changepassword

from tables.accounts.services.credentials import lift_login_lock


class Command(changepassword.Command):
    """Django's changepassword, which also lets the player try the new one at once."""

    def handle(self, *args: Any, **options: Any) -> Any:
        result = super().handle(*args, **options)
        lift_login_lock(options["username"] or getpass.getuser())
        return result
