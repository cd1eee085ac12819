"""The `blackjack` command, which is also manage.py."""

import os
import re
import sys
import textwrap
import traceback
from pathlib import Path
from typing import NoReturn

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line, get_commands, load_command_class
from django.db import DatabaseError, connection

from blackjack_site.config import read_config
from tables.web.disk import disk_is_full


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "blackjack_site.settings")
    try:
        # Django would hide a bad setting, and fail later on something else.
        read_config(os.environ)
        if sys.argv[1:] in ([], ["help"], ["--help"], ["-h"]):
            print(_help())
        else:
            execute_from_command_line()
    except ImproperlyConfigured as error:
        _stop(str(error))
    except DatabaseError as error:
        _stop(_database_trouble(error))


def _help() -> str:
    """Django would list every library's commands too, and say nothing of any."""
    django.setup()
    lines = ["Commands. `help COMMAND` says more about one.", ""]
    for name in sorted(name for name, app in get_commands().items() if app == "tables"):
        summary = re.split(r"\. |, such as", load_command_class("tables", name).help)[0]
        start = f"  {name:<16} "
        lines += textwrap.wrap(
            f"{summary.rstrip('.')}.", 80, initial_indent=start, subsequent_indent=" " * len(start)
        )
    return "\n".join([*lines, "", "Django's own, such as check and dumpdata, work too."])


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
