from datetime import timedelta
from functools import partial

import pytest
from django.utils import timezone

from tables.engine import VEGAS, Stakes, Table, dollars
from tables.matches.services import entries, playing, running
from tables.models import Mistake, Rating, Round, WinningsStanding
from tables.web import doorbell, downtime
from tables.web.visibility import rounds_shown
from tests.helpers import HTMX, at_once, client_of, run_tasks, stack_shoe
from tests.matches.helpers import (
    always_hit,
    always_stand,
    enter,
    new_match,
    open_a_hand,
    play,
    press,
    records_of,
    reloaded,
)


def test_the_same_moves_get_the_same_cards_and_every_round_starts_alike(match):
    ann, bob = (play(enter(match, name)) for name in ("Ann", "Bob"))
    cy = play(enter(match, "Cy"), always_hit)
    assert records_of(ann) == records_of(bob) != records_of(cy)

    def openings(entry):
        return [shoe.to_deck().dealt[:4] for shoe in entry.session.shoes.order_by("pk")]

    assert openings(ann) == openings(cy)
    assert len({tuple(cards) for cards in openings(ann)}) == match.rounds
    assert match.results.get(house="The book").chips == ann.session.net
    assert Rating.objects.count() == WinningsStanding.objects.count() == 0


def test_the_first_deal_that_succeeds_fixes_the_client_seed(match):
    ann, bob = (client_of(enter(match, name).player) for name in ("Ann", "Bob"))
    assert "minimum bet is $10" in press(ann, match, "deal", bet="5", client_seed="refused").text
    assert "1 to 64" in press(ann, match, "deal", client_seed="").text
    press(bob, match, "deal", client_seed="first")
    assert (
        press(ann, match, "deal", client_seed="second").context["state"].proof.client_seed
        == "first"
    )
    assert set(Round.objects.values_list("shoe__client_seed", flat=True)) == {"first"}


@pytest.mark.django_db(transaction=True)
def test_first_deals_at_the_same_moment_share_one_seed(match):
    entered = [enter(match, name) for name in "ABCD"]
    at_once([partial(playing.deal, e, playing.seat_in(e), 1000, e.name) for e in entered])
    match.refresh_from_db()
    seeds = list(Round.objects.values_list("shoe__client_seed", flat=True))
    assert seeds == [match.client_seed] * 4


@pytest.mark.parametrize("action", ["shuffle", "cash-out"])
def test_an_entrant_can_neither_shuffle_nor_cash_out(match, action):
    entry = enter(match, "Bob")
    assert press(client_of(entry.player), match, action).context["state"].problem
    assert reloaded(entry).session.revision == 0


def test_a_stale_press_changes_nothing(match):
    entry = enter(match, "Bob")
    form = {"action": "stand", "revision": open_a_hand(entry).revision}
    bob = client_of(entry.player)
    first, second = (
        bob.post(match.table_url, form, headers=HTMX).context["state"] for _ in range(2)
    )
    assert "already moved on" in second.problem
    assert second.revision == first.revision


def test_without_javascript_the_last_hand_is_seen_before_the_results(match):
    page = client_of(play(enter(match, "Bob")).player).get(match.table_url)
    assert page.context["state"].felt.settled
    assert "See the results" in page.text
    assert 'value="deal"' not in page.text


def test_an_entry_with_no_chips_left_is_finished(alice):
    table = Table("custom", "Custom table", VEGAS.rules, Stakes(*[dollars(10)] * 3))
    match = new_match(alice, table=table)
    entry = enter(match, "Bob")
    while not entry.has_finished:
        entry = play(entry, always_hit, rounds=1)
    assert entry.session.went_broke
    assert rounds_shown(match, entry) == entry.session.rounds_played < match.rounds


def test_when_the_clock_runs_out_the_hand_stands_and_is_graded_as_a_stand(alice, wait):
    match = new_match(alice, clock=10)
    idle, stander = enter(match, "Idle"), enter(match, "Stander")
    seat = open_a_hand(idle)
    late = {"action": "hit", "revision": seat.revision}
    wait(seconds=10.9)
    running.advance(match.entries.all())
    assert playing.seat_in(idle).revision == seat.revision

    wait(seconds=0.1)
    assert (
        "out, so you stood" in client_of(idle.player).post(match.table_url, late, headers=HTMX).text
    )
    play(stander, always_stand, rounds=seat.session.rounds_dealt)
    assert records_of(idle) == records_of(stander)
    timed, chosen = (entry.session.rounds.latest("number") for entry in (idle, stander))
    assert (timed.decisions, timed.graded) == (chosen.decisions, len(chosen.decisions))

    wait(hours=1)  # No clock runs between rounds.
    running.advance(match.entries.all())
    assert reloaded(idle).session.rounds_dealt == timed.number


def test_the_next_decisions_clock_runs_from_the_deadline_and_not_from_the_next_visit(alice, wait):
    match = new_match(alice, clock=10)
    entry = enter(match, "Bob")
    stack_shoe(playing.seat_in(entry).shoe, "TS 8D 6H AC")
    playing.deal(entry, playing.seat_in(entry), dollars(10), "test")
    wait(seconds=21)
    running.advance(match.entries.all())
    assert entry.session.rounds.get().to_round().moves == ["decline", "stand"]


def test_the_clock_starts_again_after_the_site_was_down(alice, wait, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    match = new_match(alice, clock=10)
    entry = enter(match, "Bob")
    open_a_hand(entry)
    wait(minutes=5)
    downtime.note()
    running.advance(match.entries.all())
    assert reloaded(entry).deadline == timezone.now() + timedelta(seconds=10)
    assert playing.seat_in(entry).game.in_round


@pytest.mark.parametrize("early", [False, True])
def test_at_the_close_an_open_hand_stands_and_every_entry_ends(match, as_alice, wait, early):
    bob, cy = enter(match, "Bob"), enter(match, "Cy")
    late = {"action": "hit", "revision": open_a_hand(bob).revision}
    if early:
        as_alice.post(f"/matches/{match.token}/close/")
    else:
        wait(days=1)
    assert (
        "The match has closed"
        in client_of(bob.player).post(match.table_url, late, headers=HTMX).text
    )
    run_tasks()
    row = bob.session.rounds.latest("number")
    assert (row.is_settled, row.decisions[-1]["move"]) == (True, "stand")
    assert row.decisions[-1]["grade"]
    assert all(reloaded(entry).has_finished for entry in (bob, cy))


@pytest.mark.django_db(transaction=True)
def test_requests_that_race_to_close_settle_each_hand_once(match, wait):
    entered = [enter(match, name) for name in "ABC"]
    for entry in entered:
        play(entry, always_hit, rounds=2)
        dealt = open_a_hand(entry).session.rounds_dealt
    wait(days=1)
    at_once([partial(running.advance, match.entries.all())] * 4)
    for session in (reloaded(entry).session for entry in entered):
        assert (session.rounds_played, session.bankroll) == (dealt, dollars(1000) + session.net)
        assert Mistake.objects.filter(player=session.player).count() == session.errors > 0


def test_progress_rings_the_doorbell_until_there_is_a_crowd(match, monkeypatch):
    rings = []
    monkeypatch.setattr(doorbell, "ring", rings.append)
    monkeypatch.setattr(entries, "CROWD", 1)
    bob = play(enter(match, "Bob"), rounds=1)
    enter(match, "Cy")  # The pages hear of this one, and so learn to poll.
    assert rings == [match.channel] * 3
    enter(match, "Di")
    play(bob)
    assert len(rings) == 3
    running.close(match)
    assert rings[3:] == [match.channel, f"{match.channel}:tables"]
