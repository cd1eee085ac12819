"""A release's code, to measure against."""

import subprocess
import tempfile
from contextlib import ExitStack
from pathlib import Path

COMMITS = {"1.0": "ade694d", "1.1": "ad79372"}


def check_out(cleanup: ExitStack, release: str = "1.1") -> Path:
    folder = cleanup.enter_context(tempfile.TemporaryDirectory(prefix="blackjack-"))
    archive = subprocess.run(
        ["git", "archive", COMMITS[release]],
        cwd=Path(__file__).parent.parent,
        capture_output=True,
        check=True,
    )
    subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
    return Path(folder)
