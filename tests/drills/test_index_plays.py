import re
from dataclasses import replace
from html import unescape
from random import Random

import pytest

from tables.coach import Position, build_guide
from tables.drills.question_makers import hand_question, index_question
from tables.drills.questions import IndexQuestion
from tables.engine import CLASSIC, DOWNTOWN, EUROPE, VEGAS
from tables.strategy.books import store_book
from tables.strategy.count_guides import store_guide
from tests.drills.helpers import ask, best, reply, take, worst


def asked(client, choose, times=1, **options):
    drills = [take(client, "index", choose, **options).context["drill"] for _ in range(times)]
    return [IndexQuestion.from_record(drill.question) for drill in drills]


def test_plays_are_met_in_order_of_worth(as_alice):
    met = list(dict.fromkeys(question.index for question in asked(as_alice, best, 14)))
    assert 5 < len(met) < 14
    assert met == list(build_guide(VEGAS.rules).indices[: len(met)])


def test_a_miss_comes_back_after_two_others_and_on_the_same_side(as_alice, alice):
    asked(as_alice, best, 6)
    for _ in range(3):
        (missed,), others = asked(as_alice, worst), asked(as_alice, best, 2)
        again = IndexQuestion.from_record(ask(as_alice, "index").question)
        assert missed.index not in [question.index for question in others]
        assert (again.index, again.move) == (missed.index, missed.move)
    assert not alice.mistakes.exists()


def test_three_right_in_a_row_learn_a_play(as_alice):
    first, *_ = questions = asked(as_alice, best, 20)
    assert [question.index for question in questions].count(first.index) == 3
    assert as_alice.get("/train/index/").context["learned"] >= 1
    assert as_alice.get("/train/index/?table=classic").context["learned"] == 0


def test_each_table_has_its_own_plays_and_keeps_its_place(as_alice):
    asked(as_alice, best)
    assert asked(as_alice, best, table="classic")[0].index == build_guide(CLASSIC.rules).indices[0]
    assert asked(as_alice, best, table="vegas")[0].index == build_guide(VEGAS.rules).indices[1]


def test_the_index_is_told_only_with_the_verdict(as_alice):
    page = as_alice.get("/train/index/")
    assert "Insurance, at a true count of" in page.text
    assert "or more" not in page.text
    drill = page.context["drill"]
    verdict = reply(as_alice, drill, **worst(drill)).context["scene"].verdict
    assert verdict.tone == "wrong"
    assert verdict.line.startswith("Insure at +3 or more. The true count was")


def test_the_drill_links_to_its_tables_list_of_plays(as_alice):
    url = as_alice.get("/train/index/?table=downtown").context["list_url"]
    assert "table=downtown" in url
    assert 'id="index-list"' in as_alice.get(url).text


def test_a_move_that_is_not_on_offer_is_explained_and_not_counted(as_alice):
    drill = ask(as_alice, "index")
    assert "This question is between" in reply(as_alice, drill, move="hit").text
    assert ask(as_alice, "index").ticket == drill.ticket


def test_rules_whose_indices_are_not_ready_show_the_work(as_alice, monkeypatch):
    monkeypatch.setattr("tables.drills.kinds.index_plays.guide_for", lambda rules: None)
    monkeypatch.setattr("tables.strategy.count_guides.guide_for", lambda rules: None)
    assert "Working out the count" in as_alice.get("/train/index/").text


@pytest.mark.parametrize("table", [VEGAS, CLASSIC, EUROPE], ids=lambda table: table.slug)
def test_every_index_has_a_fitting_hand_on_either_side(table):
    rng = Random(1)
    for index in build_guide(table.rules).indices:
        for above, move in [(True, index.at_or_above), (False, index.below)]:
            question = index_question(table.rules, index, above, rng)
            hand = question.hand
            assert question.move is move
            assert abs(question.true_count - index.index) <= 3
            assert IndexQuestion.from_record(question.to_record()) == question
            if index.cell:
                assert hand.cell == index.key
                assert index.moves <= set(hand.position.moves)
                assert not index.is_fallback or set(hand.position.moves) == index.moves


# Two tens and a 5 off a full shoe make a true count of -1, below the index for surrendering.
HARD_15 = Position.off_full_shoe(VEGAS.rules, (10, 5), 10)


@pytest.mark.parametrize("kind", ["strategy", "daily"])
def test_a_move_that_follows_its_index_does_not_come_back_as_a_mistake(as_alice, alice, kind):
    drill = ask(as_alice, kind)
    alice.drills.update(question=hand_question(HARD_15, HARD_15.moves, Random(1)).to_record())
    assert reply(as_alice, drill, move="hit").context["scene"].verdict.tone == "fair"
    assert not alice.mistakes.exists()


def test_a_mistake_can_be_put_right_by_following_the_index(as_alice, alice):
    drill = ask(as_alice, "strategy")
    alice.drills.update(question=hand_question(HARD_15, HARD_15.moves, Random(1)).to_record())
    reply(as_alice, drill, move="double")
    ask(as_alice, "tray")
    page = reply(as_alice, ask(as_alice, "mistakes"), move="hit")
    assert page.context["scene"].verdict[:2] == ("right", "Index play")
    assert "Hit below 0. The true count was −1." in page.text
    assert alice.mistakes.get().streak == 1


def test_the_charts_list_leads_to_the_drill_of_its_own_rules(as_alice, alice):
    chart = "/strategy/?table=downtown&decks=1&indices=top"
    store_guide(rules := replace(DOWNTOWN.rules, decks=1))
    store_book(rules)
    link = re.search(r'href="([^"]*)">Drill these plays', as_alice.get(chart).text)[1]
    assert "New play" in as_alice.get(unescape(link), follow=True).text
    question = IndexQuestion.from_record(alice.drills.get().question)
    assert question.hand.position.rules.for_odds() == rules.for_odds()
