from datetime import UTC, datetime, timedelta

import pytest

from tables.play.clock import Clock, fair_start


def at(seconds):
    return datetime(2026, 1, 1, tzinfo=UTC) + timedelta(seconds=seconds)


def test_a_clock_waits_a_second_longer_than_it_shows():
    clock = Clock(at(0), 10)
    assert (clock.deadline, clock.runs_out_at) == (at(10), at(11))
    assert Clock.until(at(10), 10) == clock


@pytest.mark.parametrize(("now", "left"), [(-2, 10), (0, 10), (0.5, 10), (9.5, 1), (12, 0)])
def test_the_seconds_left_are_rounded_up_and_stay_on_the_dial(now, left):
    assert Clock(at(0), 10).seconds_left(at(now)) == left


@pytest.mark.parametrize(
    ("outage", "now", "start"), [(-5, 100, 0), (60, 62, 62), (60, 3600, 90), (60, 59, 60)]
)
def test_a_wait_starts_again_when_the_pages_are_back_from_an_outage(outage, now, start):
    assert fair_start(at(0), at(outage), at(now)) == at(start)
    assert fair_start(at(start), at(outage), at(now + 5)) == at(start)
