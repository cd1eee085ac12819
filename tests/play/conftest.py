import pytest

from tests.play.at_the_table import click


@pytest.fixture
def press(as_alice, alice):
    return lambda action, **fields: click(as_alice, alice, action, **fields)
