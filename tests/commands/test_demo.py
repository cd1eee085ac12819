from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from tables.engine import dollars
from tables.management.auditing import mismatches
from tables.management.bots import all_bots
from tables.models import Match, Player, Rating, Round, Session, WinningsStanding
from tables.play.services import actions
from tests.helpers import make_player, play_rounds, sit

pytestmark = pytest.mark.usefixtures("alice")


@pytest.fixture(autouse=True)
def already_migrated(monkeypatch):
    monkeypatch.setattr("tables.management.commands.demo.call_command", lambda *_, **__: None)


def demo(*arguments):
    small = ["--each=1", "--rounds=3", "--matches=1", "--table=Classic"]
    call_command("demo", *small, *arguments, stdout=(out := StringIO()))
    return out.getvalue()


def test_clearly_named_bots_that_cannot_log_in_reach_the_boards(capsys):
    assert demo().startswith("4 bots played 12 rounds.")
    assert "12/12" in capsys.readouterr().err
    board = WinningsStanding.objects.board("classic", "all")
    names = {"bot-book-1", "bot-best-1", "bot-dealer-1", "bot-random-1"}
    assert {row.player.username for row in board} == names
    assert not any(row.player.has_usable_password() for row in board)
    assert [row.session.rounds_played for row in board] == [3] * 4
    assert sorted(Rating.objects.values_list("format", "matches")) == [
        *[("counting", 1)] * 4,
        *[("hard", 2)] * 4,
    ]
    entries = Match.objects.today().get().entries.all()
    assert {entry.name: entry.session.rounds_played for entry in entries} == dict.fromkeys(
        names, 10
    )


def test_a_second_run_uses_the_same_bots_and_finishes_what_the_first_left_open():
    demo()
    seat = sit(Player.objects.get(username="bot-book-1"), "classic")
    while not seat.game.in_round:
        actions.deal(seat, dollars(5), "test")
    demo()
    assert len(all_bots()) == 4
    assert not Session.objects.filter(ended_at=None).exists()
    assert list(mismatches(lambda: None)) == []


def test_removing_the_bots_spares_every_person(alice):
    namesake = make_player("bot-any")
    play_rounds(sit(alice, "classic"), 1)
    demo()
    assert demo("--remove") == "Bots deleted: 4.\n"
    assert set(Player.objects.all()) == {alice, namesake}
    assert [row.player for row in Round.objects.all()] == [alice]
    assert not WinningsStanding.objects.exists()


def test_a_person_with_a_bots_name_is_never_played_for():
    make_player("Bot-Book-1")
    with pytest.raises(CommandError, match="bot-book-1 has a password"):
        demo()
    assert not Session.objects.exists()


@pytest.mark.parametrize(
    ("argument", "complaint"),
    [
        ("--each=0", "--each must be from 1 to 100"),
        (f"--rounds={10**30}", "--rounds must be from 1 to 100,000"),
        ("--table=reno", "invalid choice"),
    ],
)
def test_bad_options_are_refused(argument, complaint):
    with pytest.raises(CommandError, match=complaint):
        demo(argument)
