from contextlib import suppress
from functools import partial

import pytest

from tables.clubs.services import members, nights
from tables.engine import IllegalMove
from tables.models import Club, Player
from tests.clubs.helpers import hold_night, member
from tests.helpers import at_once

pytestmark = pytest.mark.django_db(transaction=True)


def fresh():
    return Club.objects.get()


def test_a_nickname_and_a_number_go_to_one_of_those_who_ask_at_once(club):
    def join(player, name):
        with suppress(IllegalMove):
            members.join(fresh(), player, name)

    names = ["Chen", "chen", "Eve"]
    players = [Player.objects.create_user(f"player{number}") for number in range(3)]
    at_once([partial(join, *pair) for pair in zip(players, names, strict=True)])
    newcomers = club.members.filter(number__gt=4)
    assert sorted(it.folded_name for it in newcomers) == ["chen", "eve"]
    assert sorted(it.number for it in newcomers) == [5, 6]


def test_the_club_passes_on_when_both_organisers_leave_at_once(club):
    members.set_organiser(member(club, "Ben"), True)
    at_once([partial(members.leave, member(fresh(), name)) for name in ("Alice", "Ben")])
    assert club.members.organisers().get().name == "Cy"


def test_two_organisers_who_repeat_at_once_get_one_night(club):
    hold_night(club, "Ben")
    first, second = at_once([partial(nights.repeat_last_night, fresh()) for _ in range(2)])
    assert (first, club.matches.count()) == (second, 2)
