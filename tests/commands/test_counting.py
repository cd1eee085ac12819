"""The `edge` and `indices` commands."""

import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from tests.engine.helpers import reference


def edge(tmp_path, *questions, out):
    path = tmp_path / "shoes.jsonl"
    path.write_text("".join(json.dumps(question) + "\n" for question in questions))
    call_command("edge", str(path), stdout=out)


def indices(*args):
    out = StringIO()
    call_command("indices", *args, stdout=out)
    return out.getvalue()


def test_edge_answers_each_shoe_however_it_is_given(tmp_path):
    line, out = reference("edges.jsonl")[0], StringIO()
    seen = {"table": "vegas", "seen": "three 5s"}
    unseen = {"table": "vegas", "unseen": [24] * 4 + [21] + [24] * 4 + [96]}
    edge(tmp_path, line, seen, unseen, {"table": "vegas"}, out=out)
    first, by_seen, by_unseen, full = map(json.loads, out.getvalue().splitlines())
    assert (first["edge"], first["shift"]) == pytest.approx((line["edge"], line["shift"]), abs=1e-4)
    assert by_seen == by_unseen
    assert (full["edge"], full["shift"]) == pytest.approx((-0.0033, 0), abs=1e-4)


@pytest.mark.parametrize(
    ("unseen", "why"),
    [([25] * 10, "hold only 24 aces"), ([1, 1, 1] + [0] * 7, "at least 4"), ([4], "ten counts")],
)
def test_edge_names_what_is_wrong_with_a_shoe(tmp_path, unseen, why):
    with pytest.raises(CommandError):
        edge(tmp_path, {"table": "vegas", "unseen": unseen}, out=(out := StringIO()))
    assert why in json.loads(out.getvalue())["error"]


def test_indices_prints_a_list_as_json():
    wanted = {"cell": "hard-12-3", "below": "hit", "at_or_above": "stand", "index": 2}
    assert any(wanted.items() <= row.items() for row in json.loads(indices("vegas", "--json")))


def test_indices_prints_the_most_valuable_first_for_any_rules():
    lines = indices("vegas", "--rules", "insurance=off").splitlines()
    assert lines[0].startswith("Custom rules")
    assert lines[3].startswith("Hard 16 against a 10           Stand at")
