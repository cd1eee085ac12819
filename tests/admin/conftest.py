import pytest

from tests.helpers import make_player


@pytest.fixture
def staff(alice, client):
    """A test client that is logged in as staff, but not as a superuser."""
    client.force_login(make_player("Pit.boss", is_staff=True))
    return client


@pytest.fixture
def owner(alice, client):
    client.force_login(make_player("Owner", is_staff=True, is_superuser=True))
    return client
