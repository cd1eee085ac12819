import pytest


@pytest.fixture(autouse=True)
def _database(db):
    """Even a visitor's plan is stored, as a simulation."""
