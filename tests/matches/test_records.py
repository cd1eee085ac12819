"""A match's rounds in history, exports, the admin and the commands."""

import json
from io import StringIO

import pytest
from django.core.management import call_command

from tables.engine import Bet, BlackjackError, SideBet
from tables.engine.verifying import held_shoes, verify
from tables.matches.services import making, playing, running
from tables.models import Match, Player, Session, Shoe
from tables.play.services import actions
from tests.helpers import audit, client_of, exported, play_rounds, run_tasks, sit
from tests.matches.helpers import (
    always_hit,
    always_stand,
    close,
    enter,
    new_match,
    open_a_hand,
    play,
)


def test_rounds_and_mistakes_join_a_players_history_when_they_finish(as_alice, alice, match):
    entry = play(enter(match, alice), always_hit, rounds=4)
    assert entry.session.errors
    page = as_alice.get("/history/")
    assert (page.context["lines"], "once you finish it" in page.text) == ([], True)
    assert not alice.mistakes.exists()
    entry = play(entry, always_hit)
    assert len(as_alice.get("/history/").context["lines"]) == 5
    assert alice.mistakes.count() == entry.session.errors
    assert match.get_absolute_url() in as_alice.get(entry.session.get_absolute_url()).text
    for page in ("/history/", "/history/sessions/", entry.session.get_absolute_url()):
        assert "<bdi>Club night</bdi>" in as_alice.get(page).text
    assert "Every bet is $10. Six decks, shuffled for every round." in as_alice.get(page).text
    assert as_alice.get("/history/export.csv").getvalue().count(b",match,") == 5


def test_an_abandoned_entry_is_in_history_after_the_close_with_no_visit_to_the_match(
    as_alice, alice, match, wait
):
    dealt = open_a_hand(enter(match, alice)).session.rounds_dealt
    wait(days=1)
    assert verify(exported(as_alice)).rounds == dealt


def test_an_export_verifies_with_hands_open_at_several_tables(as_alice, alice, match):
    seat = play_rounds(sit(alice), 2)
    while not seat.game.in_round:
        actions.deal(seat, 500)
    open_a_hand(enter(new_match(alice), alice))
    play(enter(match, alice))
    export = exported(as_alice)
    assert [session["mode"] for session in export["sessions"]] == ["ranked", "match"]
    assert verify(export) == (seat.session.rounds_played + 5, 0, 1)


def test_verify_tells_a_held_seed_from_a_missing_one(as_alice, alice, match, tmp_path):
    play(enter(match, alice))
    (file := tmp_path / "export.json").write_text(json.dumps(exported(as_alice)))
    call_command("verify", file, stdout=(out := StringIO()))
    assert "5 shoes held for an open match" in out.getvalue()

    running.close(match)
    export = exported(as_alice)
    assert (verify(export), held_shoes(export)) == ((5, 5, 0), 0)
    shoe = export["shoes"][-1]
    del shoe["server_seed"]
    with pytest.raises(BlackjackError, match="missing, and is not held"):
        verify(export)
    shoe["seed_held_until"] = export["sessions"][0]["started_at"]
    with pytest.raises(BlackjackError, match="missing, though its match had closed"):
        verify(export)


def test_a_solo_shoe_cannot_pass_for_a_held_one(as_alice, alice):
    actions.cash_out(play_rounds(sit(alice), 1))
    export = exported(as_alice)
    export["shoes"][0] |= {"server_seed": None, "seed_held_until": "2999-01-01T00:00:00Z"}
    with pytest.raises(BlackjackError, match="only a match can hold"):
        verify(export)


@pytest.mark.parametrize("bets", [[Bet(1000), Bet(1000)], [Bet(1000, {SideBet("pairs"): 100})]])
def test_verify_and_audit_refuse_several_hands_or_a_side_bet(as_alice, alice, match, bets):
    seat = playing.seat_in(entry := enter(match, alice))
    playing.deal(entry, seat, bets, "test")  # as no page can
    while seat.game.in_round:
        playing.make_move(entry, seat, always_stand(seat))
    close(match)
    assert "a match has neither" in "\n".join(audit())
    with pytest.raises(BlackjackError, match="a match has neither"):
        verify(exported(as_alice))


def test_audit_is_clean_at_every_stage_of_a_match(match):
    play(enter(match, "Ann"), always_hit)
    open_a_hand(enter(match, "Bob"))
    enter(match, "Cy")
    assert audit() == []
    running.close(match)
    assert audit() == []
    run_tasks()
    assert audit() == []
    match.results.filter(name="Ann").update(score=9, place=2)
    assert [("its places" in line, "its result in" in line) for line in audit()] == [
        (True, False),
        (False, True),
    ]


@pytest.mark.parametrize(
    ("damage", "line"),
    [
        (lambda match: match.seeds.filter(number=2).update(server_seed="x"), "does not hash"),
        (lambda match: match.seeds.filter(number=5).delete(), "one seed for each round"),
        (lambda match: Match.objects.update(client_seed="x"), "client seed is not that of"),
        (lambda match: match.results.update(chips=1), "the house's results"),
        (lambda match: Match.objects.update(max_bet=5000), "max_bet"),
        (lambda match: Shoe.objects.update(server_seed="x"), "server seeds are not those of"),
    ],
)
def test_audit_finds_an_entry_that_was_not_dealt_the_matchs_cards(match, damage, line):
    play(enter(match, "Ann"), rounds=2)
    run_tasks()
    damage(match)
    assert line in "\n".join(audit())


def test_prune_deletes_only_old_matches_that_nobody_played(match, alice, wait):
    enter(match, "Joined only")
    played, _ = new_match(alice), new_match(alice, starts_at=None)
    play(enter(played, "Bob"), rounds=1)
    enter(played, "Watcher")
    enter(awaited := new_match(alice, starts_at=None), "Waiting")
    making.todays_match()
    wait(days=32)
    recent = new_match(alice, starts_at=None)
    call_command("prune", stdout=(out := StringIO()))
    assert "Unplayed matches deleted: 3." in out.getvalue()
    assert set(Match.objects.all()) == {played, recent, awaited}
    assert Session.objects.count() == 3


def test_staff_inspect_a_match_and_remove_it_without_harm_to_its_players(match):
    entry = enter(match, "Bob")
    dealt = open_a_hand(entry).session.rounds_dealt
    staff = client_of(Player.objects.create_user("Staff", is_staff=True))
    page = f"/admin/tables/match/{match.pk}/"
    assert "Club night" in staff.get("/admin/tables/match/", {"q": match.spaced_code}).text
    assert "Bob" in staff.get(f"{page}change/").text
    assert "Delete for good" in staff.get(f"{page}delete/").text
    assert "is removed" in staff.post(f"{page}delete/", {"post": "yes"}, follow=True).text
    assert not Match.objects.exists()

    bob = client_of(entry.player)
    assert "leads to no match" in bob.get(match.table_url, follow=True).text
    assert verify(exported(bob)).rounds == dealt
    assert len(staff.get("/admin/tables/round/").context["cl"].result_list) == dealt
    assert audit() == []
