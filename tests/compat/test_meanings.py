"""Release 1.0's links and books mean what they meant."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tables.coach import Book, build_book
from tables.engine import Rules
from tables.strategy.books import key_of

HERE = Path(__file__).parent
LINKS = [json.loads(line) for line in (HERE / "links-1.0.jsonl").read_text().splitlines()]


@pytest.mark.django_db
@pytest.mark.parametrize("link", LINKS, ids=range(len(LINKS)))
def test_a_link_has_the_same_rules_and_values(client, link):
    rules = Rules(**link["rules"])
    assert client.get(f"/strategy/?{link['query']}").context["choice"].rules == rules
    advice = client.get(f"/odds/?{link['query']}").context["advice"]
    assert advice.values == pytest.approx(link["values"], abs=1e-9)


def test_a_stored_book_keeps_its_key_and_its_moves():
    with closing(sqlite3.connect(":memory:")) as database:
        database.executescript((HERE / "1.0/database.sql").read_text())
        books = database.execute("SELECT key, rules, record FROM tables_storedbook").fetchall()
    assert len(books) == 6
    for key, stored_rules, record in books:
        rules, stored = Rules(**json.loads(stored_rules)), Book.from_dict(json.loads(record))
        assert key_of(rules) == key
        assert build_book(rules).chart() == stored.chart() | {
            "player_edge": pytest.approx(stored.edge)
        }
