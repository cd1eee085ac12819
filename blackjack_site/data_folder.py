"""The data folder. It is made on first need, so commands that store nothing leave nothing."""

import os
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from django.core.files import locks

KEY_FILE = "secret_key"


@contextmanager
def writing_to(folder: Path) -> Iterator[None]:
    """Turn a full disk, or a folder that is someone else's, into one line."""
    try:
        yield
    except OSError as error:
        raise ImproperlyConfigured(
            f"Cannot write to the data folder {folder}: {error.strerror}. "
            "Put that right, or choose another with BLACKJACK_DATA_DIR."
        ) from None


@contextmanager
def locked(folder: Path, name: str) -> Iterator[None]:
    """Make the folder, and keep other processes out of the job called `name`."""
    with writing_to(folder):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        file = (folder / f".{name}.lock").open("w")
    with file:
        locks.lock(file, locks.LOCK_EX)
        yield


def store_secret_key(folder: Path, key: str) -> None:
    path = folder / KEY_FILE
    with locked(folder, KEY_FILE), writing_to(folder):
        if not (path.exists() and path.read_text().strip() == key):
            _write_key(path, key)


def stored_secret_key(folder: Path) -> str:
    path = folder / KEY_FILE
    with locked(folder, KEY_FILE), writing_to(folder):
        if not path.exists():
            _write_key(path, secrets.token_urlsafe(48))
    try:
        key = path.read_text().strip()
    except OSError as error:
        raise ImproperlyConfigured(f"Cannot read {path}: {error.strerror}.") from None
    if not key:
        raise ImproperlyConfigured(f"{path} is empty. Delete it, and start the site again.")
    return key


def _write_key(path: Path, key: str) -> None:
    # mkstemp is owner-only from the start, and the rename leaves a whole key or none.
    descriptor, draft = tempfile.mkstemp(dir=path.parent)
    with os.fdopen(descriptor, "w") as file:
        file.write(key)
        file.flush()
        os.fsync(file.fileno())
    Path(draft).replace(path)
