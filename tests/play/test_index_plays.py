from dataclasses import replace
from html import unescape
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from tables.coach import Grade
from tables.engine import CLASSIC, Move
from tables.history.services import share
from tables.models import Mistake, Round
from tables.models.book import Calculation
from tables.play.display.coaching import coaching_for, grade_round
from tables.play.services import actions
from tests.helpers import play_rounds, play_stacked, sit


def by_the_indices(seat):
    advice = actions.advice_for(seat)
    return advice.index.move_at(advice.position.true_count) if advice.index else advice.book


@pytest.fixture
def excused(alice):
    """A counter's first round in which the exact cards favoured the book, and that decision."""
    seat = sit(alice, "downtown", practice=True)
    for _ in range(200):
        row = play_rounds(seat, 1, by_the_indices).round_row
        if found := [decision for decision in row.to_decisions() if decision.skill < 0]:
            return row, found[0]
    pytest.fail("No index play lost to the book.")


def test_an_index_play_is_good_keeps_its_exact_skill_and_is_explained(as_alice, excused):
    row, decision = excused
    assert decision.grade is Grade.GOOD
    assert decision.skill == decision.values[decision.move] - decision.values[decision.book]
    assert not Round.objects.filter(errors__gt=0).exists()
    assert not Mistake.objects.exists()
    assert decision.index_note in grade_round([decision], [row.bet]).comment
    review = unescape(as_alice.get(row.get_absolute_url()).text)
    assert decision.index_note in review
    assert "follows its index, so it is no error" in review


def test_audit_accepts_that_grade_only_with_its_index(excused):
    row, _ = excused
    call_command("audit", stdout=StringIO())
    for record in row.decisions:
        record.pop("index", None)
    row.save(update_fields=["decisions"])
    with pytest.raises(CommandError):
        call_command("audit", stdout=(out := StringIO()))
    assert "does not follow from its values" in out.getvalue()


def test_the_coach_names_the_index_before_the_move(alice):
    sit(alice, "classic", practice=True)
    play_stacked(alice, "2S 4D 3H 5C 6S 4H 5D", "hit", "stand")
    seat = play_stacked(alice, "TS 9D 2H 3C")
    note = coaching_for(seat.game, actions.advice_for(seat)).note
    assert "Stand at +3 or more. The true count is +9." in note


def test_no_move_waits_for_custom_rules_to_be_worked_out(as_alice, alice):
    sit(alice, replace(CLASSIC, slug="custom", rules=replace(CLASSIC.rules, decks=7)))
    assert "Working out the count" in as_alice.get("/table/").text
    (decision,) = play_stacked(alice, "TS 9D 2H 3C TD", Move.STAND).round_row.to_decisions()
    assert (decision.is_error, decision.index) == (True, None)
    assert not Calculation.objects.filter(kind="guide").exists()


def test_ranked_play_is_told_the_index_but_no_count_until_the_shoe_is_retired(as_alice, alice):
    sit(alice, "classic")
    play_stacked(alice, "2S 4D 3H 5C 6S 4H 5D", "hit", "stand")
    seat = play_stacked(alice, "TS 9D 2H 3C TD", "stand")
    share(row := seat.round_row)
    row.refresh_from_db()
    replays = [row.get_absolute_url(), f"/shared/{row.share_token}/"]
    for url in ("/table/", *replays):
        page = as_alice.get(url).text
        assert "Stand at +3 or more." in page
        assert "true count was" not in page
    actions.shuffle(seat)
    for url in replays:
        assert "The true count was +9." in as_alice.get(url).text
