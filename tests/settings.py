"""The site's settings, with a throwaway data folder. Only DATABASE_URL comes from outside."""

import atexit
import gc
import os
import shutil
import tempfile

# By default Python looks for garbage so often that it takes a tenth of the run.
gc.set_threshold(50_000)

for _name in (
    "DEBUG",
    "SECRET_KEY",
    "PUBLIC_URL",
    "TRUSTED_PROXIES",
    "MAIL_URL",
    "MAIL_FROM",
):
    os.environ.pop(f"BLACKJACK_{_name}", None)
# In the environment, so that commands which tests start stay out of the real folder too.
os.environ["BLACKJACK_DATA_DIR"] = _folder = tempfile.mkdtemp(prefix="blackjack-test-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)

from blackjack_site.settings import *  # noqa: E402, F403
from blackjack_site.settings import DATA_DIR, DATABASES, STORAGES  # noqa: E402

LOCK_SECONDS = 30  # Race tests queue many threads for one lock.
_database = DATABASES["default"]
if "pool" in _database["OPTIONS"]:
    # Race tests run more threads than a worker does.
    _database["OPTIONS"]["pool"] |= {"max_size": 40, "timeout": 30}
else:
    # A real file: an in-memory database shares one connection, so threads could not race.
    _database["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
    _database["OPTIONS"]["timeout"] = LOCK_SECONDS
    _database["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

# Static files come straight from their folders, with nothing to collect first.
STORAGES["staticfiles"] = {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}
WHITENOISE_USE_FINDERS = WHITENOISE_AUTOREFRESH = True
STATIC_ROOT = None
