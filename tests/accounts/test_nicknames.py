import pytest
from django.test import Client

from tables.guests import NicknameForm
from tables.live.services import seating
from tables.models import Entry, LiveSeat, Player
from tests.helpers import make_player
from tests.matches.helpers import new_match

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("  Mary   Jane ", "Mary Jane"),
        ("\uff34om", "Tom"),
        ("李", "李"),
        ("👩\u200d🚀", "👩\u200d🚀"),
    ],
)
def test_a_nickname_is_taken_as_people_type_it(typed, kept):
    form = NicknameForm({"nickname": typed})
    assert form.is_valid()
    assert form.cleaned_data["nickname"] == kept


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        (" ", "Type a nickname"),
        ("x" * 31, "at most 30"),
        ("To\u200dm", "invisible"),
        ("\u202emoT", "invisible"),
        ("\u3164", "invisible"),
        ("...", "needs a letter"),
        ("Bot-book-1", "reserved"),
    ],
)
def test_a_nickname_that_could_mislead_is_refused(typed, why):
    assert why in NicknameForm({"nickname": typed}).errors["nickname"][0]


def ways_in(host):
    table = seating.open_table(host, host.username).table.get_absolute_url()
    return [
        f"{new_match(host).get_absolute_url()}join/",
        f"{table}sit/",
        "/live/find/",
        "/live/new/",
    ]


def test_no_way_in_lets_a_visitor_take_an_accounts_name(client, alice):
    for url in ways_in(make_player("Bob")):
        page = client.post(url, {"nickname": " ALICE", "table": "vegas", "clock": "20"})
        assert "is an account’s name" in page.text
    assert not Player.objects.filter(is_guest=True).exists()


def test_a_remembered_nickname_is_dropped_once_somebody_signs_up_under_it(client, alice):
    client.post(f"{new_match(alice).get_absolute_url()}join/", {"nickname": "Sam"})
    make_player("sam")
    for url in ways_in(alice):
        client.post(url, {"table": "vegas", "clock": "20"})
    assert Entry.objects.count() == 1
    assert [seat.name for seat in LiveSeat.objects.all()] == ["Alice"]


def test_a_nickname_may_not_look_like_an_accounts_name(alice):
    assert "looks like an account" in NicknameForm({"nickname": "\u0410lice"}).errors["nickname"][0]


def test_a_nickname_may_not_look_like_that_of_somebody_who_is_there(alice):
    for url in ways_in(alice)[:2]:
        assert Client().post(url, {"nickname": "Sam"}).status_code == 302
        assert Client().post(url, {"nickname": "S\u0430m"}).context["form"].errors["nickname"]
