"""Filling a club and holding its nights, through the real services."""

from django.urls import reverse
from django.utils import timezone

from tables.clubs.display.season import season_table
from tables.clubs.services import members, nights
from tables.guests import create_guest
from tables.matches.services.making import MatchPlan
from tables.models import Player, Result
from tests.helpers import client_of, run_tasks
from tests.matches.helpers import close as close_match
from tests.matches.helpers import play


def add(club, name, is_guest=False):
    player = create_guest() if is_guest else Player.objects.create_user(name)
    return members.join(club, player, name)


def member(club, name):
    return club.members.get(name=name)


def browser_of(club, name):
    return client_of(member(club, name).player)


def url(club, route, *args):
    return reverse(f"club-{route}", args=[club.token, *args])


def open_night(club, **choices):
    plan = {"name": nights.next_name(club), "starts_at": timezone.now(), "rounds": 5} | choices
    return nights.make_night(club, MatchPlan(**plan))


def take_part(match, name, **how):
    return play(nights.enter(member(match.club, name), match), **how)


def close(match):
    close_match(match)
    run_tasks()  # The points are owed once the close has given places.


def hold_night(club, order, **choices):
    """As in "Ben Cy=Di". All play the book, so the time that they took decides."""
    match = open_night(club, **choices)
    for seconds, tied in enumerate(order.split()):
        for name in tied.split("="):
            Result.objects.filter(entry=take_part(match, name)).update(seconds=seconds)
    close(match)
    return match


def table_of(club, season=None):
    chosen = club.seasons.get(number=season) if season else club.seasons.latest()
    lines = season_table(chosen).lines
    return [(line.place, line.member.display_name, line.points) for line in lines]
