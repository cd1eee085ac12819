"""The data folder. It is made on first need, so commands that store nothing leave nothing."""

import os
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from django.core.files import locks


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


def stored_secret_key(folder: Path) -> str:
    path = folder / "secret_key"
    with locked(folder, "secret_key"), writing_to(folder):
        if not path.exists():
            # mkstemp is owner-only from the start, and the rename leaves a whole key or none.
            descriptor, draft = tempfile.mkstemp(dir=folder)
            with os.fdopen(descriptor, "w") as file:
                file.write(secrets.token_urlsafe(48))
                file.flush()
                os.fsync(file.fileno())
            Path(draft).replace(path)
    try:
        key = path.read_text().strip()
    except OSError as error:
        raise ImproperlyConfigured(f"Cannot read {path}: {error.strerror}.") from None
    if not key:
        raise ImproperlyConfigured(f"{path} is empty. Delete it, and a new key will be made.")
    return key
