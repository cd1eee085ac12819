import os
import uuid
from contextlib import ExitStack
from urllib.parse import urlsplit

import psycopg
import pytest

from tests.hosting.processes import Install


@pytest.fixture
def sqlite_install(tmp_path):
    with ExitStack() as cleanup:
        yield Install(tmp_path, cleanup)


@pytest.fixture
def install(sqlite_install):
    """On a new, empty database of the kind under test."""
    if url := os.environ.get("DATABASE_URL"):
        name = f"test_{uuid.uuid4().hex}"
        admin = sqlite_install.cleanup.enter_context(psycopg.connect(url, autocommit=True))
        admin.execute(f"CREATE DATABASE {name}")
        sqlite_install.cleanup.callback(admin.execute, f"DROP DATABASE {name} WITH (FORCE)")
        sqlite_install.environ["DATABASE_URL"] = urlsplit(url)._replace(path=name).geturl()
    return sqlite_install
