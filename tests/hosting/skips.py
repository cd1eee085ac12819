"""A pytest plugin, so that a skipped test is never mistaken for a pass."""

import os

import pytest


def pytest_terminal_summary(terminalreporter):
    reasons = [report.longrepr[2] for report in terminalreporter.stats.get("skipped", [])]
    if browser := sum(reason.startswith("Skipped: Chromium") for reason in reasons):
        terminalreporter.write_line(
            f"THE BROWSER TESTS DID NOT RUN ({browser} skipped): no Chromium was found. "
            "Put chromium on PATH, or run `.venv/bin/playwright install chromium`.",
            yellow=True,
            bold=True,
        )
    if any(reason.startswith("Skipped: Firefox") for reason in reasons):
        terminalreporter.write_line(
            "THE FIREFOX TESTS DID NOT RUN. They need firefox or firefox-esr on PATH.",
            yellow=True,
            bold=True,
        )
    if reasons and _in_ci():
        terminalreporter.write_line("In CI, a skipped test is a failure.", red=True, bold=True)


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if _in_ci() and reporter and reporter.stats.get("skipped") and not session.exitstatus:
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


def _in_ci():
    return os.environ.get("CI") == "true"
