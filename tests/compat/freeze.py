"""Play a small site, and freeze it in the folder named on the command line."""

import os
import sys
import tempfile
from pathlib import Path

import django
from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.test import Client
from django.test.utils import setup_test_environment


def frozen_files():
    from tables.models import Player
    from tests.compat.small_site import play_everything

    call_command("migrate", verbosity=0)
    call_command("collectstatic", verbosity=0, interactive=False)
    play_everything()
    files = {}
    for player in Player.objects.all():
        browser = Client()
        browser.force_login(player)
        files[f"{player.username}.json"] = browser.get("/history/export.json").getvalue().decode()
        browser.logout()
    call_command("audit", verbosity=0)
    return files | {"database.sql": "\n".join(connection.connection.iterdump()) + "\n"}


def freeze(folder):
    """Nothing is written unless all goes well."""
    with tempfile.TemporaryDirectory() as data:
        for name in [name for name in os.environ if name.startswith("BLACKJACK_")]:
            del os.environ[name]
        os.environ.pop("DATABASE_URL", None)
        os.environ.update(DJANGO_SETTINGS_MODULE="blackjack_site.settings", BLACKJACK_DATA_DIR=data)
        django.setup()
        setup_test_environment()  # so that a response has its context
        files = frozen_files()
        private = (str(settings.SECRET_KEY), data, str(Path(__file__).resolve().parents[2]))
    for name, text in files.items():
        if any(it in text for it in private):
            sys.exit(f"{name} would hold the secret key, or a path of this machine.")
    folder.mkdir()
    for name, text in files.items():
        (folder / name).write_text(text, "utf-8", newline="\n")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    if (folder := Path(__file__).parent / sys.argv[1]).exists():
        sys.exit(f"{folder} exists, and a frozen release never changes.")
    freeze(folder)
