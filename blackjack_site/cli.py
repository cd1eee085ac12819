"""The `blackjack` command, which is also manage.py."""

import os
import sys
import traceback
from pathlib import Path
from typing import NoReturn

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import DatabaseError, connection

from blackjack_site.config import read_config
from tables.web.disk import disk_is_full


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "blackjack_site.settings")
    try:
        # Django would hide a bad setting, and fail later on something else.
        read_config(os.environ)
        execute_from_command_line()
    except ImproperlyConfigured as error:
        _stop(str(error))
    except DatabaseError as error:
        _stop(_database_trouble(error))


def _database_trouble(error: DatabaseError) -> str:
    name = connection.settings_dict["NAME"]
    if connection.vendor == "sqlite" and not Path(name).exists():
        return f"There is no database at {name} yet. The serve and migrate commands make it."
    if disk_is_full(error):
        return f"Cannot write to the database {name}: its disk is full."
    cause = str(error).partition("\n")[0]
    return f"Cannot use the database {name}: {cause}"


def _stop(message: str) -> NoReturn:
    if "--traceback" in sys.argv:
        traceback.print_exc()
    sys.exit(message)
