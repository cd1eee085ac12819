"""The close, and the places that it stores for good."""

from io import StringIO

import pytest
from django.core.management import call_command
from django.test import Client

from tables.accounts.services.deletion import delete_account
from tables.guests import create_guest
from tables.matches.display.standings import GONE, UNLISTED, standings_of
from tables.matches.services import closing, entries, making, results, running
from tables.models import Entry, Match, Player, Result, Round, Session
from tests.helpers import audit, client_of, run_tasks
from tests.matches.helpers import (
    always_hit,
    always_stand,
    close,
    enter,
    new_match,
    open_a_hand,
    play,
    reloaded,
)


def placed(match):
    lines = standings_of(Match.objects.get(pk=match.pk), held=False).entrants
    return [(line.place, line.name, line.played, line.chips) for line in lines]


def test_a_page_ends_only_its_viewers_entry_and_the_task_ends_the_rest(match, wait):
    ann, bob = enter(match, "Ann"), enter(match, "Bob")
    for entry in (ann, bob):
        open_a_hand(entry)
    wait(days=1)
    page = client_of(ann.player).get(match.get_absolute_url())
    assert ("Your result" in page.text, "Settling the last hands" in page.text) == (True, True)
    assert reloaded(bob).session.is_open
    run_tasks()
    assert [line[:2] for line in placed(match)] == [(1, "Ann"), (1, "Bob")]
    assert (run_tasks(), audit()) == (0, [])


@pytest.mark.parametrize(
    ("module", "step"),
    [(running, "advance"), (results.news, "announce"), (closing, "store_errors")],
)
def test_a_close_that_is_cut_short_is_finished_once(match, monkeypatch, module, step):
    for name in "AB":
        open_a_hand(play(enter(match, name), always_hit, rounds=2))
    running.close(match)
    real = getattr(module, step)

    def die(*args):
        if step == "advance":
            real(*args)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(module, step, die)
        with pytest.raises(KeyboardInterrupt):
            run_tasks()
    run_tasks()
    assert (
        Result.objects.of_people().exclude(place=None).exclude(costliest_errors=None).count() == 2
    )
    assert (Match.objects.to_finish().count(), audit()) == (0, [])


def test_an_entry_with_no_shoe_does_not_hold_up_the_close(match):
    enter(match, "Ann").session.shoes.all().delete()
    close(match)
    assert placed(match) == [(None, "Ann", 0, None)]


def test_pruned_guests_keep_their_places_and_their_teachers_roster(match, alice, wait):
    winner = entries.join(match, create_guest(), "Winner")
    play(winner)
    play(enter(match, "Second"), always_stand)
    play(entries.join(match, create_guest(), "Third"), always_hit)
    close(match)
    roster = f"{match.get_absolute_url()}roster/"
    before, errors = placed(match), client_of(alice).get(roster).context["roster"].errors
    wait(days=400)
    call_command("prune", stdout=StringIO())
    run_tasks()
    assert not Player.objects.filter(is_guest=True).exists()
    assert placed(match) == [
        (place, name if name == "Second" else GONE, *rest) for place, name, *rest in before
    ]
    assert client_of(alice).get(roster).context["roster"].errors == errors != []
    assert audit() == []


def test_a_closed_matchs_roster_reads_no_rounds(match, as_alice):
    play(enter(match, "Ann"), always_hit)
    close(match)
    before = as_alice.get(f"{match.get_absolute_url()}roster.csv").text
    Round.objects.update(decisions=[])
    assert as_alice.get(f"{match.get_absolute_url()}roster.csv").text == before
    assert "Hit, not" in before


def test_a_player_deleted_from_an_open_match_leaves_a_nameless_line_if_they_played(match):
    ann, bob, cy = (enter(match, name) for name in ("Ann", "Bob", "Cy"))
    play(ann)
    play(bob, rounds=2)
    for entry in (ann, bob, cy):
        delete_account(entry.player)
    run_tasks()
    assert [line[:3] for line in placed(match)] == [(1, GONE, 5), (2, GONE, 2)]
    assert set(Result.objects.of_people().values_list("name", "player")) == {("", None)}


def test_a_removal_after_the_close_takes_the_name_and_moves_nobody(match, as_alice):
    rude = play(enter(match, "Rude"))
    play(enter(match, "Bob"), always_hit)
    close(match)
    as_alice.post(f"{match.get_absolute_url()}roster/{rude.pk}/remove/")
    assert [line[:2] for line in placed(match)] == [(1, GONE), (2, "Bob")]


def test_todays_match_does_not_name_a_player_who_left_the_leaderboards(seeded_shoes, db):
    match = making.todays_match()
    shy = play(enter(match, Player.objects.create_user("Shy", on_leaderboards=False)))
    other = client_of(play(enter(match, "Other")).player)
    for page in (match.get_absolute_url(), f"{match.get_absolute_url()}hands/1/"):
        assert "Shy" not in other.get(page).text
        assert UNLISTED in other.get(page).text
    assert "Shy" in [
        line.name for line in client_of(shy.player).get("/matches/today/").context["lines"]
    ]
    close(match)
    assert "Shy" not in other.get("/matches/").text


def test_hiding_a_player_after_the_close_moves_no_place(seeded_shoes, db):
    match = making.todays_match()
    for name in ("Early", "Late"):
        play(enter(match, name))
    play(enter(match, "Bob"), always_hit)
    Player.objects.filter(username="Early").update(hidden_by_staff=True)
    close(match)
    (first, _), (second, _) = (line[:2] for line in placed(match))
    Player.objects.filter(username="Late").update(hidden_by_staff=True)
    delete_account(Player.objects.get(username="Early"))
    run_tasks()
    assert [line[:2] for line in placed(match)] == [(first, UNLISTED), (second, "Bob")]


def test_a_guest_who_logs_in_brings_their_entries_and_the_accounts_own_counts(match, alice):
    guest, other = create_guest(), new_match(alice)
    own = play(enter(match, alice), rounds=1)
    for each in (match, other):
        play(entries.join(each, guest, "Sam"))
    results.move_entries(guest, alice)
    Session.objects.filter(player=guest).update(player=alice)
    assert (match.entry_of(alice), other.entry_of(alice).name) == (own, "Sam")
    assert [result.match for result in alice.results.all()] == [other]
    assert client_of(alice).get(match.table_url).status_code == 200
    assert "Sam" in Client().get(match.get_absolute_url()).text


def test_staff_deleting_a_crowds_match_leave_the_work_to_a_task(match):
    open_a_hand(enter(match, "Ann"))
    Match.objects.update(is_crowded=True)
    closing.ask_to_delete(Match.objects.get())
    assert Entry.objects.get().session.is_open
    run_tasks()
    assert (Match.objects.count(), Round.objects.filter(settled_at=None).count()) == (0, 0)
