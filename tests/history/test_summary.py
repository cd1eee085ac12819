import pytest

from tables.history.display import summary
from tables.history.display.bets import bets_of, parts_of
from tables.history.display.summary import summary_context
from tables.play.services import actions
from tables.play.services.seats import seat_of
from tables.reports.graph import Point, graph_of
from tables.templatetags.blackjack import gain
from tests.helpers import play_stacked, sit, words
from tests.history.helpers import finished_session, greedily


def test_a_session_shows_its_score_and_four_parts_that_add_up(as_alice, alice):
    sit(alice)
    play_stacked(alice, "AS 9D KS 7C")
    play_stacked(alice, "TH TD 8H 8D", "stand")
    session = play_stacked(alice, "TS 9H 6H 7D 4S", "stand").session
    actions.shuffle(seat_of(alice))
    response = as_alice.get(session.get_absolute_url())
    text, parts = words(response), response.context["parts"]
    lead, rest = text.split("More about this session")
    assert "Result +$5 Accuracy 50.0% Won 1 Lost 1 Tied 1 You made 1 mistake in 2 decisions" in lead
    assert "One hand to learn from You Dealer Mistake Standing on 16 against a 7 cost" in lead
    assert "Bankroll $1,005 Rounds 3 Hands 3 Biggest win $15" in rest
    assert sum(parts) == 500
    assert all(part and gain(part) in text for part in parts[:4])
    assert "Side bets" not in text


def test_an_open_rounds_bet_is_not_yet_part_of_the_summary(alice):
    sit(alice)
    play_stacked(alice, "AS 9D KS 7C")
    context = summary_context(play_stacked(alice, "TS 9H 6H 7D").session)
    assert context["closing_bankroll"] == 101_500
    assert len(context["graph"].lines["actual"]) == 2


def test_a_session_with_no_rounds_has_no_graph(as_alice, alice):
    response = as_alice.get(finished_session(alice, rounds=0).get_absolute_url())
    assert response.context["graph"] is None
    assert "no finished rounds" in response.text


@pytest.mark.parametrize(("most_points", "numbers"), [(300, range(12)), (3, [0, 4, 8, 11])])
def test_the_gap_between_the_lines_is_the_luck(alice, monkeypatch, most_points, numbers):
    session = finished_session(alice, rounds=11, choose=greedily)
    monkeypatch.setattr(summary, "_MOST_POINTS", most_points)
    monkeypatch.setattr(summary, "graph_of", lambda lines, **axes: lines)
    lines = summary.bankroll_graph(session, bets_of(session))
    bankrolls = {0: 100_000} | dict(session.rounds.values_list("number", "bankroll_after"))
    assert lines["actual"] == [(number, bankrolls[number] / 100) for number in numbers]
    gap = lines["actual"][-1].y - lines["expected"][-1].y
    assert gap == pytest.approx(parts_of(session, bets_of(session)).luck / 100, abs=0.01)


def test_a_graphs_axes_have_round_labels_that_take_in_every_point():
    line = [Point(0, 1000), Point(15, 1040), Point(30, 890)]
    graph = graph_of({"actual": line}, first_round=0, baseline=1000, label=str)
    assert graph.up == [(100, "850"), (75, "900"), (50, "950"), (25, "1000"), (0, "1050")]
    assert [tick.label for tick in graph.across] == ["0", "10", "20", "30"]
    assert graph.lines["actual"] == [(0, 25), (50, 5), (100, 80)]


def test_a_flat_line_runs_through_the_middle():
    graph = graph_of({"actual": [Point(1, 0)]}, first_round=0, baseline=0, label=str)
    assert graph.lines["actual"] == [(100, 50)]


def test_errors_are_listed_by_what_they_cost_in_money(alice):
    sit(alice)
    play_stacked(alice, "TS 9H QH 6D 5C", "hit", bet=5)
    session = play_stacked(alice, "TH 9D 6H 7D 4S", "stand", bet=500).session
    assert [error.round.number for error in summary_context(session)["costliest"]] == [2, 1]


@pytest.mark.parametrize("practice", [False, True])
def test_try_again_waits_for_a_ranked_shoe_to_retire(as_alice, alice, practice):
    sit(alice, practice=practice)
    seat = play_stacked(alice, "TH 9D 6H 7D 4S", "stand")
    address, retry = seat.session.get_absolute_url(), f"?mistake={alice.mistakes.get().pk}"
    page = as_alice.get(address).text
    assert "Standing on 16 against a 7 cost" in page
    assert (retry in page) == ("Try again" in page) == practice
    actions.shuffle(seat)
    assert retry in as_alice.get(address).text


def test_the_hand_to_learn_from_shows_the_cards_as_they_were_at_the_mistake(alice):
    sit(alice)
    seat = play_stacked(alice, "8S TD 8H 7C KS 3D 9H 2C", "split", "stand", "hit", "hit")
    lesson = summary_context(seat.session)["costliest"][0]
    assert [str(card) for card in (*lesson.cards, *lesson.dealer_shows)] == ["8H", "3D", "9H", "7C"]
