"""A guest logs in to an account."""

from dataclasses import replace
from datetime import timedelta

import pytest
from django.contrib.auth import get_user
from django.db.models import CASCADE
from django.utils import timezone

from tables.engine import VEGAS, BlackjackError, Move
from tables.engine.verifying import verify
from tables.guests import create_guest
from tables.live.services import actions as live
from tables.live.services import seating
from tables.live.services.advancing import look
from tables.matches.services import entries
from tables.models import CUSTOM, LiveSeat, Mistake, Player, Rating, Round
from tables.models.daily import streak_of
from tables.play.services import actions
from tables.play.services.seats import seat_of
from tables.rules.services import save_rules
from tests.helpers import (
    PASSWORD,
    audit,
    exported,
    make_player,
    play_rounds,
    run_tasks,
    sit,
    words,
)
from tests.matches.helpers import enter, new_match, play, rated_match


@pytest.fixture
def guest(alice, client):
    client.force_login(guest := create_guest())
    return guest


@pytest.fixture
def log_in(client, alice, guest):
    def log_in(page="/login/"):
        answer = client.post(page, {"username": "Alice", "password": PASSWORD}, follow=True)
        run_tasks()
        assert get_user(client) == alice
        assert not Player.objects.filter(is_guest=True).exists()
        assert audit() == []
        return words(answer)

    return log_in


def open_a_hand(seat):
    while not seat.game.in_round:
        actions.deal(seat, 500, "test")
    return seat


@pytest.mark.parametrize("page", ["/login/", "/admin/login/"])
def test_their_history_and_open_hand_come_along_unranked(client, alice, guest, log_in, page):
    actions.cash_out(play_rounds(sit(guest, "classic"), 3, lambda seat: Move.HIT))
    seat, mistakes = open_a_hand(sit(guest)), Mistake.objects.count()
    assert "What you played as a guest is now in your history" in log_in(page)
    assert seat_of(alice).game.round.to_record() == seat.game.round.to_record()
    assert alice.rounds.count() == 3 + seat.session.rounds_dealt
    assert alice.mistakes.count() == mistakes > 0
    assert not alice.rounds.filter(ranked=True).exists()
    assert not alice.winnings.exists()
    assert verify(exported(client)).rounds >= 3


def test_a_wrong_password_moves_nothing(client, guest):
    play_rounds(sit(guest), 1)
    client.post("/login/", {"username": "Alice", "password": "wrong"})
    assert get_user(client) == Round.objects.get().player == guest


def test_the_accounts_open_table_is_kept_and_the_guests_hand_stands(alice, guest, log_in):
    own, theirs = open_a_hand(sit(alice)), open_a_hand(sit(guest))
    assert "so the guest’s was cashed out" in log_in()
    assert seat_of(alice).revision == own.revision
    stood = alice.rounds.get(pk=theirs.round_row.pk)
    assert (stood.is_settled, stood.graded, stood.session.is_open) == (True, 0, False)


def test_cashing_out_then_sums_up_the_accounts_session(client, alice, guest, log_in):
    own = play_rounds(sit(alice), 1)
    play_rounds(sit(guest), 1)
    log_in()
    form = {"action": "cash-out", "revision": own.revision}
    assert client.post("/table/", form, follow=True).context["session"] == own.session


def test_a_table_where_the_account_has_not_dealt_gives_way(alice, guest, log_in):
    sit(alice)
    theirs = open_a_hand(sit(guest))
    assert "cashed out" not in log_in()
    assert seat_of(alice).session == theirs.session


@pytest.mark.parametrize("is_seated", [False, True])
def test_a_live_seat_is_kept_unless_the_account_has_one(alice, guest, log_in, is_seated):
    room = seating.open_table(bob := make_player("Bob"), "Bob")
    people = {bob: "Bob", guest: "Sam"} | ({alice: "Alice"} if is_seated else {})
    for player, name in people.items():
        room = seating.sit(room, player, name)
    for player in people:
        room = live.bet(room, player, room.revision_of(room.seat_of(player.pk)), 500, "test")
    theirs = room.seat_of(guest.pk)
    log_in()
    while (room := look(room.table.code)).open_round:
        seat = room.awaited[0]
        move = room.game_of(seat).move_when_away
        live.make_move(room, seat.player, room.revision_of(seat), move)
    assert sorted(seat.name for seat in LiveSeat.objects.all()) == ["Alice", "Bob"]
    assert (room.seat_of(alice.pk) == theirs) != is_seated
    assert alice.rounds.settled().count() == 1 + is_seated
    assert audit() == []


@pytest.mark.parametrize("has_entered", [False, True])
def test_a_match_entry_is_kept_unless_the_account_has_one(
    client, alice, guest, log_in, has_entered
):
    match = new_match(make_player("Bob"))
    own = enter(match, alice) if has_entered else None
    theirs = play(entries.join(match, guest, "Sam"))
    log_in()
    assert match.entry_of(alice) == (own or theirs)
    assert alice.rounds.count() == match.rounds
    assert client.get(match.get_absolute_url()).status_code == 200


def test_saved_rules_drills_and_a_ramp_come_along(client, alice, guest, log_in):
    for player, name, decks in [(alice, "Mine", 2), (guest, "mine", 3), (guest, "Mine (2)", 4)]:
        rules = replace(VEGAS.rules, decks=decks)
        save_rules(player, replace(VEGAS, slug=CUSTOM, name=name, rules=rules), "vegas")
    client.get("/train/strategy/")
    Player.objects.filter(pk=guest.pk).update(ramp=[1000] * 8)
    log_in()
    assert [saved.name for saved in alice.saved_rules.all()] == ["Mine", "mine (3)", "Mine (2)"]
    assert alice.drills.get().kind == "strategy"
    assert Player.objects.get(pk=alice.pk).ramp == [1000] * 8


def test_logging_in_to_another_account_gives_up_the_first_ones_live_seat(as_alice, alice):
    seating.sit(seating.open_table(make_player("Bob"), "Bob"), alice, "Alice")
    make_player("Cy")
    as_alice.post("/login/", {"username": "Cy", "password": PASSWORD})
    assert [seat.name for seat in LiveSeat.objects.all()] == ["Bob"]


def test_a_guests_rated_match_comes_along_and_moves_no_rating(alice, guest, log_in):
    play(entries.join(rated_match(), guest, "Sam"))
    assert guest.ratings.exists()
    log_in()
    assert alice.results.count() == 1
    assert not Rating.objects.exists()


@pytest.mark.parametrize(("as_a_guest", "ratings"), [(0, 1), (1, 0)])
def test_a_rated_match_that_a_guest_has_begun_moves_no_rating(
    alice, guest, log_in, as_a_guest, ratings
):
    entry = entries.join(rated_match(), guest, "Sam")
    for _ in range(as_a_guest):
        play(entry, rounds=1)
    log_in()
    assert play(entry).result.player == alice
    assert (alice.ratings.count(), audit()) == (ratings, [])


@pytest.mark.parametrize("is_the_guests_open", [False, True])
def test_an_open_session_verifies_beside_the_others_later_one(
    client, alice, guest, log_in, is_the_guests_open
):
    first, second = (guest, alice) if is_the_guests_open else (alice, guest)
    play_rounds(sit(first), 1)
    actions.cash_out(play_rounds(sit(second), 1))
    log_in()
    export = exported(client)
    assert verify(export).rounds == 2
    export["sessions"][1]["ended_at"] = None
    with pytest.raises(BlackjackError, match="It has no end"):
        verify(export)


@pytest.mark.parametrize(("own", "theirs", "joined"), [(30, 1, 31), (1, 9, 9)])
def test_neither_streak_is_cut_short(alice, guest, log_in, own, theirs, joined):
    today = timezone.localdate()
    alice.streak_days.create(day=today - timedelta(days=1), streak=own)
    guest.streak_days.create(day=today, streak=theirs)
    log_in()
    assert streak_of(alice) == joined


def test_every_kind_of_row_that_names_a_player_has_been_thought_of():
    """A new one must be added to `merge_guest`. If it outlives its player, to the deletion too."""
    moved = {"Session", "Round", "Mistake", "Entry", "Result", "LiveSeat", "LostSeat", "Member"}
    moved |= {"Drill", "DailyAttempt", "StreakDay", "SavedRules", "StaffAction"}
    left_behind = {"Rating"}
    never_a_guests = {"WinningsStanding", "Match", "Club", "Mail", "LogEntry"}
    related = [it for it in Player._meta.get_fields(include_hidden=True) if it.one_to_many]
    rules = {it.related_model.__name__: it.on_delete for it in related}
    del rules["Player_groups"], rules["Player_user_permissions"]
    assert set(rules) == moved | left_behind | never_a_guests
    outliving = {name for name, rule in rules.items() if rule is not CASCADE}
    assert outliving == {"Result", "LiveSeat", "Member", "Match", "Club"}
