"""Each way of checking a shuffle, for hard hands and for counting."""

import json
import re
import subprocess
import sys
from html import unescape

import pytest
from django.conf import settings

from tables.engine import DOWNTOWN, EUROPE, VEGAS, BlackjackError
from tables.engine.match_deals import MatchFormat
from tables.engine.verifying import verify
from tests.helpers import audit, exported, words
from tests.matches.helpers import always_hit, close, enter, new_match, play

HARD, COUNTING = MatchFormat.HARD, MatchFormat.COUNTING
ROUNDS = 11  # past a hard cell's rest, and past a two-deck shoe's cut card


def entry_in(alice, format, table):
    match = new_match(alice, format=format, table=format.with_bets(table), rounds=ROUNDS + 1)
    return play(enter(match, alice), always_hit, rounds=ROUNDS)


def manuals_script(export, folder):
    manual = (settings.BASE_DIR / "docs/fairness.md").read_text("utf-8")
    (path := folder / "export.json").write_text(json.dumps(export))
    script = re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1]
    isolated = [sys.executable, "-I", "-S", "-c", script, path]
    return subprocess.run(isolated, capture_output=True, text=True)


@pytest.mark.parametrize(("format", "table"), [(HARD, VEGAS), (HARD, EUROPE), (COUNTING, DOWNTOWN)])
def test_every_check_agrees_with_the_cards_that_were_dealt(
    alice, as_alice, format, table, tmp_path, capsys
):
    entry = entry_in(alice, format, table)
    close(entry.match)
    export = exported(as_alice)
    assert export["sessions"][0]["match_format"] == format
    assert verify(export).rounds == ROUNDS
    assert manuals_script(export, tmp_path).stdout.count("fair") == ROUNDS + 1
    assert audit() == []

    for row in entry.session.rounds.filter(number__in=(2, ROUNDS)):
        page = as_alice.get(row.shoe.get_absolute_url())
        exec(unescape(re.search(r"<pre[^>]*>(.*)</pre>", page.text, re.DOTALL)[1]), {})
        commitment, *order = capsys.readouterr().out.split()
        cards = [str(card) for card in row.to_round().cards]
        assert (commitment, order[: len(cards)]) == (row.shoe.commitment, cards)
        assert re.findall(r"cards\.svg#(\w+)", page.text) == order
        assert ("opening is picked" in words(page)) is (format is HARD)

    del export["sessions"][0]["match_format"]
    assert "wrong cards" in manuals_script(export, tmp_path).stderr


@pytest.mark.parametrize("format", [HARD, COUNTING])
def test_a_finished_entry_verifies_while_its_match_is_open(alice, as_alice, format):
    play(entry_in(alice, format, DOWNTOWN))
    assert verify(exported(as_alice)) == (ROUNDS + 1, 0, 0)


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"match_format": "easy"}, "must be one of hard, counting, any"),
        ({"match_format": "any"}, "but the seeds give"),
        ({"hard_cells": None}, "must be a list"),
        ({"hard_cells": ["hard-16-10"]}, "more than 9 cells"),
        ({"hard_cells": list(range(60))}, "not a chart cell"),
    ],
)
def test_a_changed_format_is_caught(alice, as_alice, change, complaint):
    close(entry_in(alice, HARD, VEGAS).match)
    export = exported(as_alice)
    export["sessions"][0] |= change
    with pytest.raises(BlackjackError, match=complaint):
        verify(export)
