import copy
import io
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from tables.engine import TABLES, BlackjackError, Rules, Stakes, Table
from tables.engine.verifying import verify
from tables.models import CUSTOM
from tables.play.services import actions
from tests.helpers import exported, play_rounds, sit
from tests.history.helpers import finished_session, greedily, run_out_a_shoe

ROOT = Path(__file__).parents[2]
STINGY = Table(
    CUSTOM,
    "Stingy",
    Rules(decks=8, blackjack_pays="6:5", double="9-11", dealer_hits_soft_17=True),
    Stakes(bankroll=5_000_000, min_bet=100_000, max_bet=200_000),
)


@pytest.fixture
def export(as_alice, alice):
    """A shoe that ran out, one that dealt nothing, and a live one. Ids are as in a new site."""
    seat = run_out_a_shoe(alice)
    actions.shuffle(seat)
    play_rounds(seat, 2)
    export = exported(as_alice)
    first = {name: export[f"{name}s"][0]["id"] - 1 for name in ("session", "shoe", "round")}
    for name in first:
        for entry in export[f"{name}s"]:
            entry["id"] -= first[name]
            entry |= {key: entry[key] - first[key] for key in first if key in entry}
    return export


@pytest.fixture
def run(tmp_path):
    def run(contents, *options):
        path, out = tmp_path / "export.json", io.StringIO()
        path.write_bytes(contents if isinstance(contents, bytes) else json.dumps(contents).encode())
        call_command("verify", path, *options, stdout=out)
        return out.getvalue()

    return run


def changed(export, path, change):
    """A copy with one value, such as "shoes.0.dealt", passed through `change`."""
    export = holder = copy.deepcopy(export)
    *parents, last = (int(key) if key.isdigit() else key for key in path.split("."))
    for key in parents:
        holder = holder[key]
    holder[last] = change(holder[last])
    return export


def another_card(place):
    def change(cards):
        cards = cards.split()
        cards[place] = "2C" if cards[place] != "2C" else "3C"
        return " ".join(cards)

    return change


def test_every_table_custom_rules_and_an_open_round_verify(as_alice, alice, run):
    for table in TABLES:
        finished_session(alice, table, rounds=8)
    finished_session(alice, STINGY, rounds=20, bet=1001)
    broke = play_rounds(sit(alice, "classic"), 2, greedily, bet=500)
    assert broke.session.went_broke
    seat = sit(alice)
    actions.deal(seat, 500, "open")
    assert seat.game.in_round
    assert run(exported(as_alice)).startswith(f"Verified {8 * len(TABLES) + 22} rounds")


def test_it_needs_no_database_and_says_what_it_could_not_check(export, tmp_path):
    environment = {name: value for name, value in os.environ.items() if name != "DATABASE_URL"}
    done = subprocess.run(
        [sys.executable, ROOT / "manage.py", "verify", "-"],
        input=json.dumps(export),
        env=environment | {"BLACKJACK_DATA_DIR": str(tmp_path / "none")},
        capture_output=True,
        text=True,
        check=True,
    )
    assert "Verified 9 rounds and the order of 2 retired shoes." in done.stdout
    assert "Not checked: the order of 1 shoe" in done.stdout
    assert not list(tmp_path.rglob("*.sqlite3"))


def test_each_alteration_is_named(export, run):
    for path, change, message in [
        ("shoes.0.server_seed", lambda seed: seed[::-1], "Shoe 1: The server seed does not hash"),
        ("shoes.1.commitment", lambda text: text[::-1], "Shoe 2: The server seed does not hash"),
        ("shoes.0.client_seed", str.upper, "Shoe 1: Card 1 is recorded as .* but the seeds give"),
        ("shoes.0.dealt", another_card(4), "Shoe 1: Card 5 is recorded as 2C, but the seeds"),
        ("shoes.0.dealt", another_card(-1), "Shoe 1: Card 56 is recorded as 2C"),
        ("shoes.0.dealt", lambda cards: cards[:-3], "Shoe 1: 55 cards are recorded"),
        ("shoes.0.decks", lambda decks: 2, 'Shoe 1: "decks" differs'),
        ("shoes.2.dealt", lambda cards: cards[:3] + cards, "Shoe 3: .. is dealt 2 times"),
        ("rounds.1.steps.0.2", another_card(0), r"Round 2 \(number 2 .*steps\[0\]\[2\] is"),
        ("rounds.8.dealer", another_card(0), r"Round 9 .*shoe 3\): dealer is recorded as"),
        ("rounds.2.hands.0.payout_cents", lambda cents: cents + 1, r"Round 3 .*payout_cents"),
        ("rounds.2.net_cents", lambda cents: cents + 1, "Round 3 .*net_cents is recorded"),
        ("rounds.8.bankroll_after_cents", lambda cents: 0, "Round 9 .*bankroll_after_cents"),
        ("rounds.0.bet_cents", lambda cents: 10**9, "Round 1 .*The maximum bet is"),
        ("rounds.6.steps.5.0", lambda move: "insure", r"Round 7 .*Move 1 \(insure\) is illegal"),
        ("rounds", lambda rounds: rounds[:3] + rounds[4:], "Round 5 .*a round is missing"),
        ("rounds", lambda rounds: rounds[:-1], "Shoe 3: .* cards are recorded, but its rounds"),
        ("rounds", lambda rounds: [*rounds, rounds[0]], r"rounds\[9\] repeats the id 1"),
        ("shoes", lambda shoes: shoes[1:], "Round 1: Its shoe, 1, is not in the export"),
        ("sessions.0.rules.dealer_always_plays", lambda rule: False, "Round 3 .*steps has 9"),
        ("format", lambda number: 99, "This export is in format 99, from a newer release"),
        ("format", lambda number: 0, '"format" must be a whole number from 1 up'),
        ("rounds.0.format", lambda number: 99, "Round 1 .*This round is in format 99"),
        ("rounds.6.decisions.0.move", lambda move: "stand", r"Round 7 .*decisions\[0\].move is"),
        ("rounds.6.decisions", lambda made: made[:-1], "Round 7 .*decisions has . items"),
        ("sessions.0.mode", lambda mode: "ranked", "Session 1: It is marked as ranked"),
        ("sessions.0.table", lambda slug: "vegas", "decks is recorded as 1, but at Vegas it is 6"),
        ("sessions.0.table", lambda slug: "reno", 'There is no table called "reno"'),
        ("sessions.0.ended_at", lambda end: "2026-03-01", "Shoe 3: Its server seed is missing"),
        ("shoes.0.server_seed", lambda seed: None, "Shoe 1: .* is dealt 2 times"),
    ]:
        with pytest.raises(CommandError, match=message):
            run(changed(export, path, change))


def released(table):
    return json.loads((ROOT / f"tests/compat/1.0/{table}.json").read_text())


@pytest.mark.parametrize("table", ["vegas", "downtown", "classic", "home1", "home6", "custom"])
def test_old_exports_verify_once_the_formats_have_moved_on(table, monkeypatch):
    monkeypatch.setattr("tables.engine.verifying.EXPORT_FORMAT", 7)
    monkeypatch.setattr("tables.engine.checking.ROUND_FORMAT", 7)
    export = released(table)
    assert verify(export).rounds == len(export["rounds"])

    with pytest.raises(BlackjackError, match="format is recorded as 7, but the replay gives 1"):
        verify(changed(export, "rounds.0.format", lambda number: 7))
    del export["rounds"][0]["hands"]
    with pytest.raises(BlackjackError, match="hands is recorded as null"):
        verify(export)


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        ("sessions.0.rules.resplit_aces", True, "resplit_aces is recorded as true, but at Vegas"),
        ("sessions.0.max_bet_cents", 90_000, "as 90000, but at Vegas it is 50000"),
        ("sessions.0.starting_bankroll_cents", 200_000, "starting_bankroll_cents is recorded"),
        ("sessions.0.ended_at", None, "It has no end, yet session 2 came after it"),
        ("shoes.0.server_seed", None, "seed is missing, though its session has ended"),
    ],
)
def test_a_named_tables_finished_session_cannot_be_dressed_up(path, value, message):
    with pytest.raises(BlackjackError, match=message):
        verify(changed(released("vegas"), path, lambda old: value))


def test_in_an_open_session_only_the_last_shoe_dealt_may_lack_its_seed(as_alice, alice):
    seat = play_rounds(sit(alice, "classic"), 1)
    actions.shuffle(seat)
    export = exported(as_alice)
    assert verify(export).live_shoes == 0
    play_rounds(seat, 9)
    export = exported(as_alice)
    for index, message in enumerate(["which has no server seed", "its cut card has come out"]):
        with pytest.raises(BlackjackError, match=message):
            verify(changed(export, f"shoes.{index}.server_seed", lambda seed: None))


def test_forged_grades_are_not_vouched_for(export, run):
    said = run(changed(export, "rounds.6.decisions.0.grade", lambda grade: "best"))
    assert "Grades, skill, values and counts were not checked" in said
    assert "Nothing is wrong" not in said


def test_following_the_advice_ends_the_warning(as_alice, alice, run):
    seat = play_rounds(sit(alice), 1)
    assert "Not checked" in run(exported(as_alice))
    actions.shuffle(seat)
    assert "Not checked" not in run(exported(as_alice))


def test_a_value_of_the_wrong_kind_is_refused_wherever_it_is(export):
    paths = [
        *("format", "sessions", "shoes.0", "sessions.0.rules", "sessions.0.min_bet_cents"),
        *(f"shoes.0.{key}" for key in export["shoes"][0] if key != "server_seed"),
        *(f"rounds.0.{key}" for key in ("id", "shoe", "bet_cents", "steps", "steps.0", "hands")),
    ]
    for path in paths:
        for junk in (None, 10**30, "\ud800", [[]], {"a": 1}):
            with pytest.raises(BlackjackError):
                verify(changed(export, path, lambda value, junk=junk: junk))


def test_a_file_saved_again_by_another_tool_still_verifies(export, run):
    with_points = json.loads(json.dumps(export), parse_int=float)
    text = json.dumps(with_points, indent=2, sort_keys=True).replace("\n", "\r\n")
    for encoding in ("utf-8-sig", "utf-16"):
        assert run(text.encode(encoding)) == run(export)


@pytest.mark.parametrize(
    ("contents", "message"),
    [
        (b"", "The file is empty"),
        (b"session,round\r\n1,1", "not the CSV"),
        (b'{"format": 1,\n"rounds": [{"id', "line 2"),
        ('{"player": "Zo\xeb"}'.encode("cp1252"), "not UTF-8"),
        (b"[]", "not a history export"),
        (b'{"format": 1}', '"sessions" is missing'),
        (b"[" * 100_000, "nested too deeply"),
        (b"9" * 5000, "too long to read"),
        (b'{"format": 1, "format": 2}', "given twice"),
        (b" " * 1_000_001, "over the limit of 1 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_is_not_an_export_is_refused_with_the_cause(run, contents, message):
    with pytest.raises(CommandError, match=message):
        run(contents, "--max-mb=1")


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(CommandError, match=r"nothing\.json: No such file"):
        call_command("verify", tmp_path / "nothing.json")


def test_the_manuals_script_checks_shuffles_without_our_code(export, tmp_path):
    script = re.search(r"```python\n(.*?)```", (ROOT / "docs/fairness.md").read_text(), re.DOTALL)

    def check(export):
        (path := tmp_path / "export.json").write_text(json.dumps(export))
        isolated = [sys.executable, "-I", "-S", "-c", script[1], path]
        return subprocess.run(isolated, capture_output=True, text=True)

    assert check(export).stdout == "shoe 1: fair, 56 cards dealt\nshoe 2: fair, 0 cards dealt\n"
    assert "shoe 1: wrong cards" in check(changed(export, "shoes.0.dealt", another_card(-1))).stderr
    assert "shoe 1: wrong seed" in check(changed(export, "shoes.0.server_seed", str.upper)).stderr
