import csv
import io

import pytest
from django.test import Client

from tables.accounts.services.deletion import delete_account
from tables.engine import VEGAS, Stakes, Table, dollars, format_money
from tables.guests import create_guest
from tables.matches.display.standings import standings_of
from tables.matches.services import closing, entries, making, running
from tables.models import Match, Player, Round, Session
from tests.helpers import by_the_book, client_of, run_tasks, words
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


def places(lines):
    return [(line.place, line.name) for line in lines]


SCORES = {
    **{"Few": (4, 0.5, 900, 1), "Rich": (5, -0.2, 700, 30), "Poor": (5, -0.2, -100, 20)},
    **{"Sharp": (5, 0.01, -500, 99), "Twin": (5, -0.2 + 1e-12, 700, 30), "Absent": (0, 0, 0, 0)},
}


@pytest.mark.parametrize(
    ("by_time", "middle"),
    [
        (True, [(2, "Poor"), (3, "Rich"), (3, "Twin")]),
        (False, [(2, "Rich"), (2, "Twin"), (4, "Poor")]),
    ],
)
def test_entries_rank_by_rounds_then_score_then_time_or_in_older_matches_chips(
    match, by_time, middle
):
    Match.objects.update(time_breaks_ties=by_time)
    for name, (rounds, skill, net, _) in SCORES.items():
        session = Session.objects.filter(pk=enter(match, name).session_id)
        session.update(rounds_played=rounds, skill=skill, net=net)
    running.close(match)
    closing.end_entries(match)
    for name, (*_, seconds) in SCORES.items():
        match.results.filter(name=name).update(seconds=seconds)
    before = standings_of(match, held=False)
    close(match)
    for standings in (before, standings_of(match, held=False)):
        assert places(standings.lines) == [
            *[(1, "Sharp"), (None, "The book"), *middle, (5, "Few"), (None, "Absent")]
        ]
        assert places(standings.podium.winners) == [(1, "Sharp"), *middle[:2]]


def test_the_quicker_of_two_equal_scores_wins_and_the_standings_say_so(client, match, wait):
    def slowly(seat):
        wait(seconds=7)
        return by_the_book(seat)

    slow = play(enter(match, "Slow"), slowly)
    wait(hours=1)  # Time between rounds, or before them, does not count.
    play(enter(match, "Quick"))
    page = client.get(match.get_absolute_url())
    assert places(page.context["standings"].entrants) == [(1, "Quick"), (2, "Slow")]
    assert f"in {7 * slow.session.graded}.0 s" in page.text
    assert "it settled equal scores" in page.text
    assert "More rounds rank first, then the score, then the quicker player." in page.text
    assert page.context["standings"].podium is None


def test_the_books_line_stops_where_the_book_went_broke(alice):
    table = Table("custom", "Custom table", VEGAS.rules, Stakes(*[dollars(10)] * 3))
    entry = enter(match := new_match(alice, table=table, rounds=100), "Bob")
    Match.objects.update(client_seed="broke")
    while not entry.has_finished:
        entry = play(entry, rounds=1)
    (book,) = standings_of(match, held=False).house
    assert book.played == entry.session.rounds_played < 100


def test_a_tie_that_overflows_the_podium_is_counted(client, match, wait):
    for name in "ABCDE":
        play(enter(match, name))
    assert "and 2 more" in client.get(match.get_absolute_url()).text


def test_bets_change_chips_and_not_the_decisions_score(alice):
    match = new_match(alice, table=VEGAS)
    small, large = (play(enter(match, f"P{bet}"), always_hit, bet=bet).session for bet in (5, 50))
    assert (large.skill, large.net) == (small.skill, 10 * small.net)


def test_a_comparison_groups_those_who_played_alike_with_mine_first(match):
    for name in ("Ann", "Bob"):
        play(enter(match, name))
    play(enter(match, "Unfinished"), always_stand, rounds=4)
    cy = play(enter(match, "Cy"), always_hit)
    row = cy.session.rounds.filter(errors__gt=0).earliest("number")
    page = client_of(cy.player).get(f"/matches/{match.token}/hands/{row.number}/")
    mine, theirs = page.context["lines"]
    assert [[taker.name for taker in line.takers] for line in (mine, theirs)] == [
        ["Cy"],
        ["Ann", "Bob"],
    ]
    assert f"<small>{mine.decisions[0].position.label}</small>" in page.text
    assert f"<b>{row.to_round().upcard.name}</b>" in page.text
    assert (mine.decisions, theirs.skill) == (row.to_decisions(), 0)
    cost = max(decision.cost for decision in mine.decisions)
    assert format_money(round(cost * mine.bet)) in page.text


def test_the_grid_marks_errors_and_tells_nothing_else(match):
    cy = play(enter(match, "Cy"), always_hit)
    title, score, squares, link = (
        client_of(cy.player).get(match.get_absolute_url()).context["grid"].splitlines()
    )
    assert (title, score) == ("Blackjack: Club night", f"{cy.session.accuracy:.0%} accuracy")
    erred = [row.errors > 0 for row in cy.session.rounds.order_by("number")]
    assert [square != "🟩" for square in squares] == erred
    assert link.endswith(match.get_absolute_url())


def test_the_big_screen_goes_from_names_to_standings_to_the_hardest_hand(match, as_alice):
    screen = f"/matches/{match.token}/screen/"
    entered = [enter(match, name) for name in ("Ann", "Bob", "Cy")]
    assert [line.name for line in as_alice.get(screen).context["arrivals"]] == ["Cy", "Bob", "Ann"]
    play(entered[0])
    assert as_alice.get(screen).context["standings"].is_held
    for entry in entered[1:]:
        play(entry, always_hit)
    assert not as_alice.get(screen).context["standings"].is_held
    assert "Close the match first" in as_alice.get(f"{screen}1/", follow=True).text

    assert as_alice.post(f"/matches/{match.token}/close/", {"screen": ""}).url == screen
    hand = as_alice.get(f"{screen}1/?answer").context["hand"]
    (hit,) = (choice for choice in hand.choices if choice.move == "hit")
    costliest = entered[1].player.mistakes.latest("cost")
    assert (hand.wrong, hit.takers, hit.is_book) == (2, 2, False)
    assert (hand.number, hit.cost) == (costliest.round.number, costliest.cost)
    assert hand.felt.dealer.cards[0].card is None
    assert "no more hands" in as_alice.get(f"{screen}99/", follow=True).text


def test_the_roster_has_accuracy_and_errors_and_its_csv_keeps_names_as_text(match, as_alice):
    names = ["=1+1", "007", "@x", "TRUE", "May 5", "mar-1", 'Zoë "Z", Jr', "Mary-Jane", "Pupil 12"]
    names.append("Zoë Li")
    for number, name in enumerate(names):
        entry = entries.join(match, Player.objects.create_user(f"p{number}"), name)
    session = play(entry, always_hit).session
    close(match)
    text = as_alice.get(f"/matches/{match.token}/roster.csv").content.decode("utf-8-sig")
    first, *rest = csv.DictReader(io.StringIO(text))
    assert [row["name"] for row in rest] == [f"'{name}" for name in names[:6]] + names[6:-1]
    assert (first["name"], first["rounds"], first["finished"]) == ("Zoë Li", "5", "yes")
    assert {row["finished"] for row in rest} == {"no"}
    assert float(first["accuracy"]) == pytest.approx(1 - session.errors / session.graded, abs=1e-3)
    error = first["errors"].split(" ×")[0]
    assert error.startswith("Hit, not ")
    made = [it for row in session.rounds.all() for it in row.to_decisions()]
    assert error.endswith(max(made, key=lambda it: it.cost).position.label)
    assert error in as_alice.get(f"/matches/{match.token}/roster/").text


def test_a_removed_entrant_is_paid_leaves_the_results_and_cannot_come_back(match, as_alice):
    bob = enter(match, "Bob")
    open_a_hand(bob)
    as_alice.post(f"/matches/{match.token}/roster/{bob.pk}/remove/")
    assert not reloaded(bob).session.is_open
    assert not Round.objects.filter(settled_at=None).exists()
    assert standings_of(match, held=False).entrants == []
    client = client_of(bob.player)
    assert "You were removed" in client.post(f"/matches/{match.token}/join/", follow=True).text
    assert client.get(f"/matches/{match.token}/hands/1/").status_code == 302


def test_only_the_organiser_runs_a_match(alice):
    match = new_match(alice, starts_at=None)
    bob = enter(match, Player.objects.create_superuser("Bob"))
    client, base = client_of(bob.player), match.get_absolute_url()
    for page in ("roster/", "roster.csv", "screen/", "screen/1/"):
        assert client.get(base + page).status_code == 404
    for form in ("start/", "close/", f"roster/{bob.pk}/remove/"):
        assert client.post(base + form).status_code == 404
    own = new_match(bob.player)
    client.post(f"{own.get_absolute_url()}roster/{bob.pk}/remove/")
    assert (reloaded(bob).match.state, reloaded(bob).removed) == ("Not started", False)


def test_deleting_accounts_leaves_the_others_results_whole(match, alice):
    play(enter(match, alice), always_hit)
    bob, cy = play(enter(match, "Bob")), enter(match, "Cy")
    open_a_hand(cy)
    before = standings_of(reloaded(bob).match, held=False).line_of(bob.pk)
    for player in (alice, cy.player):
        delete_account(player)
    run_tasks()
    client = client_of(bob.player)
    assert client.get(match.get_absolute_url()).context["standings"].entrants[0] == before
    assert client.get(f"/matches/{match.token}/hands/5/").context["lines"]


@pytest.mark.parametrize(
    ("name", "after"),
    [
        ("Alice’s match", "A match"),
        ("Rematch: Alice’s challenge", "Rematch: A challenge"),
        ("Club night", "Club night"),
    ],
)
def test_a_title_that_the_site_gave_loses_a_deleted_organisers_name(alice, name, after):
    new_match(alice, name=name)
    delete_account(alice)
    assert Match.objects.get().name == after


def test_a_deleted_guests_nickname_leaves_their_challenge_and_its_rematch(db):
    guest, other = create_guest(), create_guest()
    challenge = making.make_challenge(guest, "Sam")
    entries.join(challenge, guest, "Sam")
    making.rematch_of(challenge)
    making.make_challenge(other, "Sam")
    delete_account(guest)
    names = [match.name for match in Match.objects.order_by("pk")]
    assert names == ["A challenge", "Rematch: A challenge", "Sam’s challenge"]


def test_a_match_that_waits_for_a_deleted_organiser_starts(alice):
    match = new_match(alice, starts_at=None)
    delete_account(alice)
    assert Client().get(match.get_absolute_url()).context["match"].is_open


def test_todays_standings_leave_out_a_player_whom_staff_hid(db):
    match = making.todays_match()
    enter(match, Player.objects.create_user("Rude", hidden_by_staff=True))
    assert "Rude" not in Client().get("/matches/today/").text
    assert Client().get("/matches/").context["entrants"] == 0


def test_a_hidden_player_still_sees_their_own_result_in_todays_match(seeded_shoes, db):
    match = making.todays_match()
    entry = play(enter(match, Player.objects.create_user("Rude", hidden_by_staff=True)))
    client = client_of(entry.player)
    assert "Your result" in client.get("/matches/today/").text
    page = client.get(f"/matches/{match.token}/hands/1/")
    (line,) = page.context["lines"]
    upcard = Round.objects.earliest("pk").to_round().upcard
    assert f"The dealer showed {upcard.name}" in words(page)
    assert line.takers[0].is_mine
