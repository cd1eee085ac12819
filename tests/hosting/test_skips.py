import os
import subprocess
import sys

import pytest

from blackjack_site.config import BASE_DIR


@pytest.mark.parametrize(("ci", "status"), [("", 0), ("true", 1)])
def test_skipped_browser_tests_are_announced_and_fail_in_ci(tmp_path, ci, status):
    (tmp_path / "test_it.py").write_text(
        "import pytest\ndef test_it(): pytest.skip('Chromium was not found')"
    )
    result = subprocess.run(
        [sys.executable, "-m", "pytest", "-p", "tests.hosting.skips"],
        cwd=tmp_path,
        env=os.environ
        | {"CI": ci, "PYTHONPATH": str(BASE_DIR), "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"},
        capture_output=True,
        text=True,
    )
    assert "BROWSER TESTS DID NOT RUN (1 skipped)" in result.stdout
    assert result.returncode == status
