import pytest
from django.test import Client

from tables.models import Club, Match, Round, Score, StaffAction
from tests.clubs.helpers import hold_night, open_night, take_part
from tests.helpers import audit, client_of, make_player, run_tasks, words


@pytest.fixture
def staff(club):
    return client_of(make_player("Sam", is_staff=True))


def test_staff_find_and_inspect_a_club_but_get_no_invitation(club, staff):
    hold_night(club, "Di Ben")
    for search in ("ace", "Ben"):
        assert "Aces Alice 4" in words(staff.get("/admin/tables/club/", {"q": search}))
    page = staff.get(f"/admin/tables/club/{club.pk}/change/")
    assert all(said in words(page) for said in ("Alice Organiser", "1 Di 2", "Night 1 at Aces"))
    assert not any(secret in page.text for secret in (club.token, club.code, club.spaced_code))


def test_removing_a_club_takes_its_nights_and_leaves_the_rounds(club, staff):
    hold_night(club, "Di Ben")
    take_part(night := open_night(club), "Cy", rounds=2)
    staff.post(f"/admin/tables/club/{club.pk}/delete/", {"post": "yes"})
    assert Client().get(night.get_absolute_url()).status_code == 404  # before a task deletes it
    run_tasks()
    assert not any(model.objects.exists() for model in (Club, Match, Score))
    assert (Round.objects.count(), audit()) == (12, [])
    assert StaffAction.objects.get().change == "Club removed."
