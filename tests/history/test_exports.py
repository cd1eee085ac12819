import json
import re
from dataclasses import replace
from decimal import Decimal
from pathlib import Path

import pytest
from django.db import connection

from tables.engine import Move
from tables.engine.verifying import verify
from tables.history.display import snapshot
from tables.play.services import actions
from tables.web.limits import EXPORTS, spend
from tests.helpers import exported, make_player, play_rounds, play_stacked, sit
from tests.history.helpers import DEEP, finished_session, greedily, lines_of

MANUAL = Path(__file__).parents[2] / "docs" / "exports.md"


def test_an_empty_history_exports_as_empty_files(as_alice):
    finished_session(make_player("Bob"))
    export = exported(as_alice)
    assert export["format"] == 2
    assert export["sessions"] == export["shoes"] == export["rounds"] == lines_of(as_alice) == []


def test_the_csv_is_a_download_that_excel_reads_as_utf8(as_alice):
    response = as_alice.get("/history/export.csv")
    assert re.fullmatch(r'attachment; filename="[\w-]+\.csv"', response["Content-Disposition"])
    assert re.fullmatch(rb"\xef\xbb\xbfsession,.*\r\n", response.getvalue())


def test_a_csv_line_holds_the_cards_the_moves_and_plain_numbers(as_alice, alice):
    sit(alice)
    play_stacked(alice, "8S 7D 8H AC 3S KS 9H", "insure", "split", "double", "stand", bet=25)
    play_stacked(alice, "TS 9D 6H TC", "surrender", bet=5)
    play_stacked(alice, "TH 9C 6D 7C")
    split, surrender = lines_of(as_alice)
    assert (split["hands"], split["totals"]) == ("8S 3S KS | 8H 9H", "21 | 17")
    assert (split["dealer"], split["moves"]) == ("7D AC", "insure split double stand")
    assert (split["staked"], split["returned"], split["net"]) == ("87.50", "100.00", "12.50")
    assert (surrender["net"], surrender["bankroll"]) == ("-2.50", "1010.00")


@pytest.mark.parametrize("seed", ["=1+1", "@SUM(A1)", "-2", "007", "1e5", ' a,"b" ', "x;=1+1"])
def test_a_typed_seed_stays_text(as_alice, alice, seed):
    finished_session(alice, client_seed=seed)
    assert lines_of(as_alice)[0]["client_seed"] == f"'{seed}"
    assert exported(as_alice)["shoes"][0]["client_seed"] == seed


@pytest.mark.parametrize(
    ("table", "name", "cell"),
    [
        ("vegas", "", ""),
        (replace(DEEP, name="My local"), "My local", "My local"),
        (replace(DEEP, name="=1+1"), "=1+1", "'=1+1"),
    ],
)
def test_a_saved_tables_name_keeps_its_column_and_stays_text(as_alice, alice, table, name, cell):
    sit(alice, table)
    play_stacked(alice, "TH 9D QH 8D", "stand")
    export = exported(as_alice)
    assert (export["format"], export["sessions"][0]["saved_name"]) == (2, name)
    for file, column in (("export", 26), ("decisions", 29)):
        assert list(lines_of(as_alice, file)[0].items())[column] == ("saved_name", cell)


def test_the_json_stops_at_the_last_settled_round_and_keeps_a_live_seed(as_alice, alice):
    retired = finished_session(alice).shoes.get()
    sit(alice)
    row = play_stacked(alice, "TH 9D 6H 7D 4S", "stand").round_row
    play_stacked(alice, "TS 9H 6S 7C")
    export = exported(as_alice)
    old, live = export["shoes"]
    assert old["server_seed"] == retired.server_seed
    assert "server_seed" not in live
    assert live["dealt"] == "TH 9D 6H 7D 4S"
    assert export["rounds"][-1]["id"] == row.pk
    assert export["rounds"][-1]["skill"] == row.skill < 0
    assert '"unseen"' not in json.dumps(export)


def test_small_batches_lose_and_repeat_nothing(as_alice, alice, monkeypatch):
    monkeypatch.setattr(snapshot, "BATCH", 2)
    sessions = [finished_session(alice, "classic", 7, choose=greedily) for _ in range(3)]
    assert verify(exported(as_alice)) == (21, 6, 0)
    lost = sum(Decimal(line["net"]) for line in lines_of(as_alice))
    assert lost * 100 == sum(session.net for session in sessions)


@pytest.mark.parametrize("chunks_read", [1, 3, 6])
def test_play_during_a_download_is_not_blocked_and_not_in_the_file(
    transactional_db, as_alice, alice, monkeypatch, chunks_read
):
    monkeypatch.setattr(snapshot, "BATCH", 1)
    seat = play_rounds(sit(alice), 3)
    actions.deal(seat, 500)
    chunks = iter(as_alice.get("/history/export.json").streaming_content)
    start = [next(chunks) for _ in range(chunks_read)]
    assert not connection.in_atomic_block

    actions.make_move(seat, Move.STAND)
    actions.cash_out(play_rounds(seat, 2))
    finished_session(alice)
    export = json.loads(b"".join([*start, *chunks]))
    assert verify(export) == (3, 0, 1)
    assert [session["ended_at"] for session in export["sessions"]] == [None]


def test_exports_are_rate_limited(as_alice, use_up):
    spend(EXPORTS, "127.0.0.1")
    use_up(EXPORTS)
    for address in ("/history/export.csv", "/history/decisions.csv", "/history/export.json"):
        assert as_alice.get(address).status_code == 429


def test_the_manual_names_every_column_and_key(as_alice, alice):
    finished_session(alice, choose=greedily)
    export = exported(as_alice)
    round = export["rounds"][0]
    parts = [export, export["sessions"][0], export["shoes"][0], round, round["hands"][0]]
    parts += [round["decisions"][0], lines_of(as_alice)[0], lines_of(as_alice, "decisions")[0]]
    names = {name for part in parts for name in part}
    assert names <= set(
        re.findall(r"`(\w+)`", MANUAL.read_text() + MANUAL.with_name("commands.md").read_text())
    )


def test_an_export_after_the_login_has_ended_asks_for_a_login_and_then_goes_back(as_alice, alice):
    play_rounds(sit(alice), 1)
    # With `download`, a browser would save the login page under the export's name.
    assert 'export.json" data-file>' in as_alice.get("/history/").text
    as_alice.logout()
    asked = as_alice.get("/history/export.json", headers={"Referer": "http://testserver/history/"})
    assert asked.url == "/login/?next=/history/"
