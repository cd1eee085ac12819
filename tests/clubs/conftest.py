import pytest

from tables.clubs.services import clubs
from tests.clubs.helpers import add


@pytest.fixture
def club(alice):
    """Alice runs it. Ben and Cy have accounts, and Di is a guest."""
    club = clubs.make_club(alice, "Aces")
    add(club, "Ben")
    add(club, "Cy")
    add(club, "Di", is_guest=True)
    return club
