import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from tests.engine.helpers import reference

SIXTEEN = {"table": "vegas", "hand": "T 6", "upcard": "T"}
VALUES = {"stand": -0.54095444, "hit": -0.53467556, "double": -1.06935112, "surrender": -0.5}


@pytest.fixture
def odds(tmp_path):
    def run(*questions, fails=False):
        path, out = tmp_path / "questions.jsonl", StringIO()
        path.write_text("".join(json.dumps(question) + "\n" for question in questions))
        if fails:
            with pytest.raises(CommandError):
                call_command("odds", str(path), stdout=out)
        else:
            call_command("odds", str(path), stdout=out)
        return [json.loads(line) for line in out.getvalue().splitlines()]

    return run


def test_every_reference_line_is_answered(odds):
    lines = reference("odds.jsonl")
    for line, answer in zip(lines, odds(*lines), strict=True):
        assert answer["values"] == {
            move: pytest.approx(value, abs=0.002 if move == "split" else 1e-9)
            for move, value in line["values"].items()
        }


@pytest.mark.parametrize(
    "change",
    [
        {},
        {"unseen": None, "hands": None},
        {"unseen": [24, 24, 24, 24, 24, 23, 24, 24, 24, 94.0], "hands": 1.0},
        {"unseen": ["24"] * 5 + ["23", "24", "24", "24", "94"], "hands": "1"},
        {"hand": "K♠, 6♥", "upcard": 10},
        {"hand": ["Q", 6], "note": "ignored"},
    ],
)
def test_a_position_can_be_written_in_several_ways(odds, change):
    (answer,) = odds(SIXTEEN | change)
    assert answer["values"] == pytest.approx(VALUES, abs=1e-8)
    assert answer.keys() == {"values", "dealer", "bust", "approximate", "read"}


def test_insurance_has_a_key_of_its_own(odds):
    (answer,) = odds(SIXTEEN | {"upcard": "A"})
    assert answer["values"].keys() == VALUES.keys()
    assert answer["insurance"] == pytest.approx(-12 / 309)


def test_there_is_no_surrender_after_a_split(odds):
    (answer,) = odds(SIXTEEN | {"hands": 2})
    assert answer["values"].keys() == {"hit", "stand", "double"}


def test_a_nearly_empty_shoe_is_marked(odds):
    (answer,) = odds(SIXTEEN | {"unseen": [0, 1, 0, 0, 0, 0, 0, 0, 0, 0]})
    assert answer["approximate"] is True


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({"hand": "A K"}, "21 is finished"),
        ({"hand": "16"}, "is a total"),
        ({"hand": None}, '"hand" must be given as text'),
        ({"upcard": True}, '"upcard" must be given as text'),
        ({"upcard": "T 5"}, "one card, not 2"),
        ({"unseen": "24"}, "list of ten counts"),
        ({"unseen": [24] * 13}, "not 13"),
        ({"unseen": [24] * 9 + [[96]]}, "whole numbers"),
        ({"unseen": [24] * 9 + [96]}, "6 decks hold only 24 cards of rank 6"),
        ({"seen": "5:25"}, "6 decks hold only 24 cards of rank 5"),
        ({"seen": "5", "unseen": [20] * 10}, "describe different shoes"),
        ({"seen": True}, '"seen" must be given as text'),
        ({"rules": {"surrender": "maybe"}}, "surrender must be true or false"),
        ({"decks": 1}, '"decks" belongs in "rules"'),
        ({"Rules": {"decks": 1}}, 'Did you mean "rules"?'),
        ({"Seen": "5 5"}, 'Did you mean "seen"?'),
        ({"Hands": 2}, 'Did you mean "hands"?'),
        ({"hands": "two"}, "whole number"),
        ({"table": "classic", "hands": 2}, "no splitting"),
    ],
)
def test_a_bad_line_names_the_cause_and_the_rest_still_run(odds, change, why):
    refusal, answer = odds(SIXTEEN | change, SIXTEEN, fails=True)
    assert why in refusal["error"]
    assert "values" in answer


@pytest.mark.parametrize("seen", ["three 5s and a king", "5:3 K", [5, "5", 5.0, "Q"]])
def test_cards_seen_leave_the_shoe(odds, seen):
    unseen = [24, 24, 24, 24, 21, 23, 24, 24, 24, 93]
    by_seen, by_unseen = odds(SIXTEEN | {"seen": seen}, SIXTEEN | {"unseen": unseen})
    assert by_seen == by_unseen


@pytest.mark.parametrize("decks", [4, 4.0, "4"])
def test_the_answer_shows_what_was_read(odds, decks):
    (answer,) = odds(SIXTEEN | {"hand": "two 8s", "rules": {"decks": decks, "surrender": "off"}})
    read = answer["read"]
    assert (read["hand"], read["upcard"], sum(read["unseen"])) == ("8 8", "10", 205)
    assert (read["rules"]["decks"], read["rules"]["surrender"]) == (4, False)
