import io
import json
import subprocess
import sys
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from tables.management.jsonlines import MAX_LINE
from tests.engine.helpers import reference

REPLAY = [sys.executable, Path(__file__).parents[2] / "manage.py", "replay"]
ROUND = {"table": "vegas", "bet": 10, "cards": "KS 8D QH TC", "moves": ["stand"]}
LINE = json.dumps(ROUND)
WIN = {"net_cents": 1000, "dealer": "8D TC", "hands": [{"cards": "KS QH", "outcome": "win"}]}


@pytest.fixture
def run(tmp_path):
    """Replay a file with these contents, and check that it fails only if a line does."""

    def run(contents):
        path, out = tmp_path / "rounds.jsonl", io.StringIO()
        path.write_bytes(contents if isinstance(contents, bytes) else contents.encode())
        failed = False
        try:
            call_command("replay", path, stdout=out)
        except CommandError:
            failed = True
        answers = [json.loads(line) for line in out.getvalue().splitlines()]
        assert failed == any("error" in answer for answer in answers)
        return answers

    return run


@pytest.mark.parametrize(
    "round",
    [
        *reference("rounds.jsonl"),
        *reference("casino_rounds.jsonl"),
        *reference("seats.jsonl"),
        *reference("spots.jsonl"),
    ],
    ids=lambda round: round.get("name", "seats"),
)
def test_the_reference_rounds(run, round):
    [answer] = run(json.dumps(round))
    if round["expect"] == "error":
        assert list(answer) == ["error"]
    else:
        assert answer == round["expect"]


@pytest.mark.parametrize(
    "changes",
    [
        {"bet": 10.0},
        {"bet": "$10"},
        {"bankroll": 10},
        {"bankroll": 1033.4},
        {"bankroll": 2_000_000},
        {"table": "Vegas", "moves": ["STAND"]},
        {"moves": "stand"},
        {"cards": ["KS", "8d", "Q♥", "10C"]},
        {"cards": "KS 8D QH TC" + " KS" * 500},
        {"rules": None, "note": {"ignored": [1.5]}},
        {"id": 7, "name": "A win", "expect": {"decks": 2}, "": 0, "test": 1, "_comment": "ok"},
        {"rules": {"decks": 1, "reshuffle_at": 0.5}},
    ],
)
def test_other_ways_to_ask_the_same_thing(run, changes):
    assert run(json.dumps(ROUND | changes)) == [WIN]


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"table": None}, '"table" must name a table: vegas'),
        ({"table": "reno"}, 'no table called "reno"'),
        ({"rules": []}, '"rules" must be an object'),
        ({"rules": {"dekcs": 2}}, 'no rule called "dekcs"'),
        ({"rules": {"Decks": 2}}, 'Did you mean "decks"?'),
        ({"rules": {"bonus": 2}}, 'no rule called "bonus"'),
        ({"blackjack_pays": "6:5"}, '"blackjack_pays" belongs in "rules"'),
        ({"dealerHitsSoft17": True}, '"rules": {"dealer_hits_soft_17": ...}'),
        ({"deck": 2}, '"rules": {"decks": ...}'),
        ({"Rules": {"decks": 2}}, 'no key called "Rules". Did you mean "rules"?'),
        ({"rule": {"decks": 2}}, 'Did you mean "rules"?'),
        ({"bankrolls": 5}, 'Did you mean "bankroll"?'),
        ({"bankrool": 5}, 'Did you mean "bankroll"?'),
        ({"mvoes": []}, 'Did you mean "moves"?'),
        ({"Max Bet": 5}, 'Did you mean "max_bet"?'),
        ({"rules": {"decks": [2]}}, "decks must be a whole number"),
        ({"bet": None}, '"bet" must be a number'),
        ({"bet": True}, '"bet" must be a number'),
        ({"bet": 10.001}, "fraction of a cent"),
        ({"bet": 1e-300}, "fraction of a cent"),
        ({"bet": 1e300}, "too long to be an amount"),
        ({"bet": 10**30}, "too long to be an amount"),
        ({"bet": 4}, "minimum bet is $5"),
        ({"bet": 1001, "max_bet": 5000}, "only $1,000"),
        ({"bankroll": 7.5}, "only $7.50"),
        ({"bankroll": 0}, "only $0"),
        ({"bankroll": -5}, '"bankroll": An amount cannot be negative'),
        ({"seats": [{"bet": 5, "moves": ["stand"]}]}, 'each seat has its own "bet"'),
        ({"cards": ""}, "no cards"),
        ({"cards": 7}, '"cards" must look like'),
        ({"cards": "KS 8D QH"}, "cards ran out"),
        ({"cards": "KS 8D QH TC 1X"}, '"1X" is not a card'),
        ({"moves": [1]}, '"moves" must look like'),
        ({"moves": ["fold"]}, '"fold" is not a move'),
        ({"moves": []}, "Too few moves: 20 against the 10 of clubs"),
        ({"moves": ["stand", "hit"]}, "Too many moves: the round was over before move 2"),
        ({"moves": ["insure"]}, "Move 1 (insure) is illegal. Insurance is not on offer"),
    ],
)
def test_a_round_that_cannot_be_played_names_the_cause(run, changes, cause):
    [answer] = run(json.dumps(ROUND | changes))
    assert cause in answer["error"]


def test_a_custom_tables_limits_can_be_given(run):
    lines = [ROUND | {"bet": 1, "min_bet": 1}, ROUND | {"bet": 1000, "max_bet": 1000}]
    answers = run("\n".join(map(json.dumps, lines)))
    assert [answer["net_cents"] for answer in answers] == [100, 100_000]


def test_a_bankroll_of_seven_and_a_half_can_insure_five(run):
    round = ROUND | {"bankroll": 7.5, "bet": 5, "cards": "TD KH 9H AH", "moves": ["insure"]}
    assert run(json.dumps(round))[0]["net_cents"] == 0


@pytest.mark.parametrize(
    "contents",
    [
        f"{LINE}\r\n{LINE}\r\n",
        f"\n  \n{LINE}\n\n\t{LINE} \n\n",
        f"\ufeff{LINE}\n\ufeff{LINE}\n\ufeff",
        f'{{"name": "a\u2028b", {LINE[1:]}\n{LINE}',
        f"{LINE.ljust(MAX_LINE)}\n{LINE}",
    ],
    ids=["crlf", "blanks", "boms", "u+2028", "at the limit"],
)
def test_files_are_read_however_they_were_saved(run, contents):
    assert run(contents) == [WIN, WIN]


BAD_LINES = {
    "not JSON": b"{table: vegas}",
    "column 1": b"\x00",
    "not UTF-8": '{"name": "caf\xe9"}'.encode("cp1252"),
    "Save the file as UTF-8": LINE.encode("utf-16"),
    "one JSON object": b"12",
    "a JSON array": b"[1, 2]",
    "nested too deeply": b'{"bet": ' + b"[" * 200_000,
    '"NaN" is not a finite number': b'{"bet": NaN}',
    '"1e999" is not a finite number': b'{"bet": 1e999}',
    "too large": b'{"bet": ' + b"9" * 5000 + b"}",
    "given twice": b'{"bet": 5, "bet": 10}',
    "no table called": rb'{"table": "\ud800"}',
    "limit of 1,000,000 bytes": b"x" * (3 * MAX_LINE),
}


@pytest.mark.parametrize("cause", BAD_LINES)
def test_a_bad_line_gets_one_error_and_the_rest_still_run(run, cause):
    before, answer, after = run(b"\n".join([LINE.encode(), BAD_LINES[cause], LINE.encode()]))
    assert before == after == WIN
    assert cause in answer["error"]


@pytest.mark.parametrize("contents", ["", "\n \r\n", "\ufeff"])
def test_an_empty_file_is_called_empty(tmp_path, contents):
    (path := tmp_path / "rounds.jsonl").write_text(contents, "utf-8")
    with pytest.raises(CommandError, match="The input is empty"):
        call_command("replay", path)


@pytest.mark.parametrize("indent", [None, 2])
def test_a_json_array_is_called_one(tmp_path, indent):
    (path := tmp_path / "rounds.json").write_text(json.dumps([ROUND, ROUND], indent=indent))
    with pytest.raises(CommandError, match=r"Line 1 could not be answered\. This is a JSON array"):
        call_command("replay", path, stdout=io.StringIO())


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(CommandError, match=r"absent\.jsonl: No such file"):
        call_command("replay", tmp_path / "absent.jsonl")


def test_standard_input_is_answered_line_by_line_and_an_error_exits_1():
    pipe = subprocess.PIPE
    with subprocess.Popen([*REPLAY, "-"], stdin=pipe, stdout=pipe, stderr=pipe, text=True) as child:
        print(LINE, file=child.stdin, flush=True)
        assert json.loads(child.stdout.readline()) == WIN
        _, complaint = child.communicate("\n{}\n")
    assert child.returncode == 1
    assert "Line 3 could not be answered." in complaint


def test_a_reader_that_leaves_early_causes_no_traceback():
    pipe = subprocess.PIPE
    with subprocess.Popen([*REPLAY, "-"], stdin=pipe, stdout=pipe, stderr=pipe, text=True) as child:
        child.stdout.close()
        print(LINE, file=child.stdin, flush=True)
        child.stdin.close()
        assert child.stderr.read() == ""


@pytest.mark.parametrize(
    ("seats", "cause"),
    [
        ([], "1 to 5 seats"),
        ([{"bet": 10}] * 6, "1 to 5 seats"),
        ([{"bet": 10, "Bankroll": 10}], 'Did you mean "bankroll"?'),
        ([{"bet": 10, "surrender": False}], 'belongs in "rules"'),
        ([{"bet": 10, "min_bet": 1}], '"min_bet" is for the whole line'),
        ([10, 5], '"seats" must look like'),
        ([{"bet": 10, "moves": ["stand"]}, {"moves": []}], '"bet" must be'),
        ([{"bet": 10, "moves": ["stand"]}, {"bet": 5}], "Seat 2: Too few moves"),
        ([{"bet": 10, "moves": "stand stand"}, {"bet": 5, "moves": "stand"}], "Seat 1: Too many"),
        ([{"bet": 10, "moves": "split", "bankroll": 10}, {"bet": 5}], "Seat 1: Move 1 (split)"),
    ],
)
def test_bad_seats_name_the_cause(run, seats, cause):
    [answer] = run(json.dumps({"table": "vegas", "cards": "KS 9C 8D QH 9H TC", "seats": seats}))
    assert cause in answer["error"]
