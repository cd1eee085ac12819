import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.models import F

from tables.accounts.services.credentials import save_preferences
from tables.engine import HOME1, Move, Stakes, Table, dollars
from tables.guests import create_guest
from tables.management.auditing import mismatches
from tables.models import CUSTOM, Player, Round, Session, Shoe, WinningsStanding
from tables.play.services import actions
from tables.play.services.seats import seat_of
from tests.helpers import make_player, play_rounds, sit


def found():
    return list(mismatches(lambda: None))


def stand(seat):
    return Move.STAND


def hit(seat):
    return Move.HIT


def leave_a_round_open(seat):
    while not seat.game.in_round:
        actions.deal(seat, dollars(5), "test")
    return seat


@pytest.fixture
def finished(alice):
    """A ranked session of two shoes, with errors in it."""
    seat = play_rounds(sit(alice, "classic"), 3, hit)
    actions.shuffle(seat)
    actions.cash_out(play_rounds(seat, 2, stand))
    return seat.session


@pytest.fixture
def live(alice):
    return leave_a_round_open(play_rounds(sit(alice, "classic"), 2, stand))


def test_an_empty_site_is_clean(db):
    call_command("audit", verbosity=0, stdout=(out := StringIO()))
    assert out.getvalue() == "Rounds checked: 0. No mismatches.\n"


def test_a_clean_audit_shows_its_progress_and_counts_the_rounds(finished, capsys):
    call_command("audit")
    out, err = capsys.readouterr()
    assert out == "Rounds checked: 5. No mismatches.\n"
    assert "5/5" in err


def test_a_mismatch_is_named_and_the_exit_status_is_1(finished):
    Session.objects.update(wins=40)
    with pytest.raises(CommandError, match="Mismatches: 1") as failure:
        call_command("audit", verbosity=0, stdout=(out := StringIO()))
    assert failure.value.returncode == 1
    assert out.getvalue() == f"{finished}: wins is 40, but should be {finished.wins}.\n"


def test_every_honest_state_of_play_is_clean(alice, finished):
    leave_a_round_open(play_rounds(sit(alice, "classic"), 15))
    alice.on_leaderboards = False
    save_preferences(alice)
    sit(make_player("Idle"), "classic")
    actions.cash_out(sit(make_player("Shy"), "classic"))
    actions.cash_out(play_rounds(sit(create_guest(), "classic"), 2))
    actions.cash_out(play_rounds(sit(make_player("Pupil"), "classic", practice=True), 2))
    broke = sit(make_player("Broke"), "classic")
    while broke.session.is_open:
        play_rounds(broke, 1, hit, bet=min(500, broke.game.bankroll // 100))
    assert found() == []


def test_a_shoe_refilled_within_a_round_is_clean(alice):
    rules = replace(HOME1.rules, max_hands=4, reshuffle_at="4/5")
    seat = sit(alice, Table(CUSTOM, "Custom table", rules, Stakes(dollars(9000))))

    def greedily(seat):
        legal = seat.game.legal_moves
        return next(move for move in (Move.SPLIT, Move.HIT, Move.STAND) if move in legal)

    for _ in range(400):
        shoe = seat.shoe
        play_rounds(seat, 1, greedily)
        if len(shoe.order) > 52:
            break
    assert len(shoe.order) > 52
    assert found() == []


FIGURES = {
    Session: "bankroll rounds_dealt rounds_played wins losses ties net biggest_win wagered "
    "graded errors skill skill_cents",
    Round: "shoe_position bet net bankroll_after skill graded errors",
    Shoe: "decks position swept",
    WinningsStanding: "score",
}


@pytest.mark.parametrize("model", FIGURES)
def test_every_stored_figure_is_checked(finished, model):
    row = model.objects.order_by("pk").first()
    altered = model.objects.filter(pk=row.pk)
    for name in FIGURES[model].split():
        altered.update(**{name: F(name) + 1})
        assert any(line.startswith(f"{row}: {name} is ") for line in found()), name
        altered.update(**{name: getattr(row, name)})
    assert found() == []


@pytest.mark.parametrize(
    ("model", "change", "complaint"),
    [
        (Shoe, {"server_seed": "0" * 64}, "does not hash to the commitment"),
        (Shoe, {"client_seed": "other"}, "order does not follow from its seeds"),
        (Shoe, {"client_seed": ""}, "no valid client seed"),
        (Shoe, {"order": list(range(52))}, "order does not follow from its seeds"),
        (Shoe, {"order": {"a": 1}}, "order does not follow from its seeds"),
        (Shoe, {"retired_at": None}, "is_retired is False"),
        (Round, {"outcome": "blackjack"}, "outcome is 'blackjack'"),
        (Round, {"number": 0}, "number is 0"),
        (Round, {"table": "vegas"}, "table is 'vegas'"),
        (Round, {"ranked": False}, "ranked is False"),
        (Round, {"settled_at": None}, "is_settled is False"),
        (Round, {"record": []}, "does not replay"),
        (Round, {"decisions": []}, "not the moves that were made"),
        (Round, {"decisions": [7]}, "cannot be read"),
        (Session, {"practice": True}, "ranked is True"),
        (Session, {"rules": {"decks": 0}}, "cannot be read"),
        (Session, {"rules": HOME1.rules.to_dict()}, "not those of the book"),
        (WinningsStanding, {"listed": False}, "listed is False"),
        (WinningsStanding, {"period": "1999-01"}, "no finished ranked session earns it"),
    ],
)
def test_tampering_is_named(finished, model, change, complaint):
    altered = model.objects.filter(pk=model.objects.order_by("pk").first().pk)
    altered.update(**change)
    assert any(line.startswith(f"{altered.get()}: ") and complaint in line for line in found())


def test_a_missing_standing_is_named(finished):
    row = WinningsStanding.objects.order_by("pk").first()
    WinningsStanding.objects.filter(pk=row.pk).delete()
    (line,) = found()
    assert line.startswith(f"{row}: missing")


def test_a_missing_round_is_noticed(finished):
    finished.rounds.get(number=5).delete()
    assert f"{finished}: rounds_played is 5, but should be 4." in found()


def test_a_hidden_player_who_is_still_listed_is_named(finished):
    Player.objects.update(hidden_by_staff=True)
    assert [line.partition(": ")[2] for line in found()] == [
        "listed is True, but should be False."
    ] * 2


def test_a_standing_must_be_of_the_best_session(alice, finished):
    actions.cash_out(seat := play_rounds(sit(alice, "classic"), 1))
    worse = min(finished, seat.session, key=lambda session: session.net)
    WinningsStanding.objects.update(session=worse, score=worse.net)
    assert any(f"session_id is {worse.pk}" in line for line in found())


def test_each_altered_round_of_a_session_is_named_once(finished):
    first, last = finished.rounds.get(number=1), finished.rounds.get(number=5)
    first.record["hands"][0]["payout_cents"] += 100
    last.record["steps"][0][2] = "AS" if last.record["steps"][0][2] != "AS" else "2S"
    Round.objects.bulk_update([first, last], ["record"])
    payout, card = found()
    assert payout.startswith(f"{first}: ")
    assert "payout_cents" in payout
    assert card.startswith(f"{last}: ")
    assert "steps[0]" in card


def test_a_grade_must_follow_from_its_values(finished):
    row = finished.rounds.filter(errors__gt=0).first()
    for decision in row.decisions:
        decision["grade"] = "best"
    row.save()
    assert "does not follow from its values" in found()[0]


def test_chips_on_the_felt_are_accounted_for(live):
    Session.objects.update(bankroll=F("bankroll") + live.round_row.bet)
    (line,) = found()
    assert line.startswith(f"{live.session}: bankroll is ")


def test_a_session_cannot_end_on_an_open_round(live):
    Session.objects.update(ended_at=F("started_at"))
    assert f"{live.session}: it has ended, but {live.round_row} is still open." in found()


@pytest.mark.parametrize("tampering", ["hole card", "settled round", "seed", "order"])
def test_a_live_shoe_is_checked_without_giving_a_card_away(live, tampering):
    if tampering == "hole card":
        Round.objects.filter(settled_at=None).update(record=live.round_row.record | {"dealer": ""})
    elif tampering == "settled round":
        row = Round.objects.get(number=1)
        row.record["steps"].append(["hit", 0, None])
        row.save()
    elif tampering == "seed":
        Shoe.objects.update(server_seed="f" * 64)
    else:
        Shoe.objects.update(order=live.shoe.order[::-1])
    report = "\n".join(found())
    assert report
    assert not re.search(r"\b[A2-9TJQK][SHDC]\b|[0-9a-f]{64}|\[", report)


@pytest.mark.django_db(transaction=True)
def test_moves_made_during_an_audit_neither_wait_nor_raise_an_alarm(alice):
    play_rounds(sit(alice, "classic"), 3)

    def play_on():
        actions.cash_out(play_rounds(seat_of(alice), 1))
        sit(alice, "classic")
        connection.close()

    with ThreadPoolExecutor(1) as elsewhere:
        assert list(mismatches(lambda: elsewhere.submit(play_on).result())) == []
    assert Round.objects.count() == 6
    assert found() == []
