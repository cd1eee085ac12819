import re

import pytest

from tables.history.services import share
from tables.play.services import actions
from tests.helpers import make_player, play_rounds, play_stacked, sit, words
from tests.history.helpers import finished_session


def listed(client, address):
    return list(client.get(address).context["page"])


@pytest.fixture
def mixed(alice):
    """A blackjack, a bust and a push at Vegas, then a win at Classic."""
    sit(alice)
    play_stacked(alice, "AS 9D KS 7C")
    play_stacked(alice, "TS 9H 6H 7D QC", "hit")
    seat = play_stacked(alice, "TH TD 8H 8D", "stand")
    share(seat.round_row)
    actions.cash_out(seat)
    sit(alice, "classic")
    play_stacked(alice, "TH TD QH 8D", "stand")


@pytest.mark.parametrize("address", ["/history/", "/history/sessions/", "/profile/"])
def test_an_empty_record_invites_play(as_alice, address):
    assert "Play a round" in as_alice.get(address).text


@pytest.mark.parametrize(
    ("query", "outcomes"),
    [
        ("", ["win", "push", "bust", "blackjack"]),
        ("table=vegas", ["push", "bust", "blackjack"]),
        ("outcome=win", ["win", "blackjack"]),
        ("outcome=lose", ["bust"]),
        ("table=+Vegas&outcome=WIN", ["blackjack"]),
        ("table=downtown", []),
        ("only=shared", ["push"]),
        ("only=shared&outcome=win", []),
    ],
)
def test_rounds_come_newest_first_by_table_and_outcome(as_alice, mixed, query, outcomes):
    assert [row.outcome for row in listed(as_alice, f"/history/?{query}")] == outcomes


def test_rounds_with_errors_can_be_picked_out(as_alice, alice, mixed):
    wrong = play_stacked(alice, "TS 9D 2C 7D 4S", "stand").round_row
    assert listed(as_alice, "/history/?only=errors") == [wrong]


def test_sessions_come_newest_first_by_table_and_outcome(as_alice, mixed):
    def results(query):
        return [session.net for session in listed(as_alice, f"/history/sessions/?{query}")]

    assert results("") == results("outcome=win") == [1000, 500]
    assert results("table=vegas") == [500]
    assert results("outcome=lose") == []


def test_an_unknown_filter_is_named(as_alice):
    text = words(as_alice.get("/history/?table=reno&outcome=maybe&only=mine"))
    assert "There is no such filter" in text
    assert "There is no such table" in text
    assert "There is no such outcome" in text


def test_open_rounds_and_other_players_rounds_are_not_listed(as_alice, alice):
    finished_session(make_player("Bob"))
    session = play_rounds(sit(alice), 1).session
    play_stacked(alice, "TS 9H 6H 7D")
    for address in ("/history/", session.get_absolute_url()):
        assert listed(as_alice, address) == [session.rounds.get(number=1)]
    assert listed(as_alice, "/history/sessions/") == [session]


def test_pages_keep_the_filter_and_survive_absurd_numbers(as_alice, alice):
    finished_session(alice, rounds=27)
    assert "?table=vegas&amp;page=2" in as_alice.get("/history/?table=vegas").text
    for page, first in (("2", 2), ("9" * 40, 2), ("-3", 27), ("two", 27)):
        assert listed(as_alice, f"/history/?page={page}")[0].number == first


def test_every_date_is_one_that_the_browser_puts_in_its_own_zone(as_alice, alice):
    sit(alice, practice=True)
    seat = play_stacked(alice, "TH 9D 6H 7D 4S", "stand")
    actions.cash_out(seat)
    own = [page.get_absolute_url() for page in (seat.session, seat.round_row)]
    for address in ("/history/", "/history/sessions/", "/profile/", *own):
        page = as_alice.get(address).text
        rest, times = re.subn(r"<time [^>]*data-local.*?</time>", "", page)
        assert times, address
        assert "web/times" in page, address
        assert not re.search(rf"\d {seat.session.started_at:%b}| UTC\b", rest), address
