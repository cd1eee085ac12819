"""Release 1.0's code, to measure against."""

import subprocess
import tempfile
from contextlib import ExitStack
from pathlib import Path

RELEASE = "ade694d"


def check_out(cleanup: ExitStack) -> Path:
    folder = cleanup.enter_context(tempfile.TemporaryDirectory(prefix="blackjack-"))
    archive = subprocess.run(
        ["git", "archive", RELEASE],
        cwd=Path(__file__).parent.parent,
        capture_output=True,
        check=True,
    )
    subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
    return Path(folder)
