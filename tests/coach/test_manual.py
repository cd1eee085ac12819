"""docs/commands.md says what the code does."""

import doctest
from pathlib import Path

import pytest

from tables import coach, engine
from tables.engine import VEGAS
from tests.engine.helpers import deal

MANUAL = Path(__file__).parents[2] / "docs" / "commands.md"


def missing(names):
    text = MANUAL.read_text("utf-8")
    return [name for name in names if f"`{name}`" not in text]


def test_the_python_example_runs_as_printed():
    results = doctest.testfile(str(MANUAL), module_relative=False, encoding="utf-8")
    assert results.attempted
    assert not results.failed


@pytest.mark.parametrize("package", [engine, coach])
def test_every_public_name_is_listed(package):
    assert missing(package.__all__) == []


def test_every_key_of_the_round_record_is_described():
    record = deal(VEGAS, player="T 6", dealer="T 7").round.to_record()
    assert missing([*record, *record["hands"][0]]) == []
