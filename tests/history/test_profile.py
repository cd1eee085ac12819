import pytest

from tables.history.display import career
from tables.play.services import actions
from tests.helpers import client_of, make_player, play_rounds, play_stacked, sit, words
from tests.history.helpers import DEEP, finished_session, greedily


def marked(response):
    chart = response.context["errors"].chart
    squares = [square for section in chart.sections for _, row in section.rows for square in row]
    return {square.key: (square.mark, square.url) for square in squares if square.mark}


def test_the_career_adds_up_every_session_and_lists_the_ten_best_finished(as_alice, alice):
    for bet in range(10, 21):
        sit(alice)
        actions.cash_out(play_stacked(alice, "TH TD QH 8D", "stand", bet=bet))
    sit(alice)
    play_stacked(alice, "TH TD QH 8D", "stand", bet=500)
    response = as_alice.get("/profile/")
    assert [session.net // 100 for session in response.context["best"]] == list(range(20, 10, -1))
    assert "Result +$665 Accuracy 100.0% Won 12 Lost 0 Tied 0" in words(response)
    assert "Sessions 12 Rounds 12 Hands 12 Biggest win $500" in words(response)
    assert "it is 0.00 bets per 100" in words(response)


def test_a_split_counts_as_one_round_and_two_hands(as_alice, alice):
    sit(alice)
    session = play_stacked(alice, "8S TD 8H 8C AS 9S", "split", "stand", "stand").session
    for address in ("/profile/", session.get_absolute_url()):
        text = words(as_alice.get(address))
        assert "Rounds 1 Hands 2 " in text
        assert "Won 1 Lost 1 Tied 0" in text
    text = words(as_alice.get("/history/sessions/"))
    assert "Rounds Hands Won Lost Tied" in text
    assert "Ranked 1 2 1 1 0" in text


def test_costliest_errors_and_best_sessions_come_from_every_named_table(as_alice, alice):
    for table, bet in [("vegas", 10), (DEEP, 500), ("classic", 100)]:
        sit(alice, table)
        actions.cash_out(play_stacked(alice, "TH 9D 6H 7D 4S", "stand", bet=bet))
    context = as_alice.get("/profile/").context
    assert [error.round.table for error in context["costliest"]] == ["classic", "vegas"]
    assert [session.table for session in context["best"]] == ["vegas", "classic"]


def test_skill_over_time_shows_an_improvement(alice, monkeypatch):
    session = play_rounds(play_rounds(sit(alice), 10, greedily), 10).session
    monkeypatch.setattr(career, "graph_of", lambda lines, **axes: lines["actual"])
    before, after = career.skill_trend(alice, 20).graph
    assert session.skill < 0
    assert before == (10, pytest.approx(100 * session.skill / 10))
    assert after == (20, 0)
    early = session.rounds.filter(number__lte=10)
    right = 1 - sum(row.errors for row in early) / sum(row.graded for row in early)
    assert career.skill_trend(alice, 20).accuracy == [(10, pytest.approx(100 * right)), (20, 100)]


def test_a_long_career_shows_only_its_latest_rounds(alice, monkeypatch):
    finished_session(alice, rounds=23)
    monkeypatch.setattr(career, "_TREND_ROUNDS", 10)
    trend = career.skill_trend(alice, 23)
    assert trend.since == alice.rounds.get(number=14).dealt_at
    assert [tick.label for tick in trend.graph.across] == ["15", "20"]


def test_a_square_with_no_drill_has_no_link(as_alice, alice):
    sit(alice)
    play_stacked(alice, "TH 9D 6H 7D 4S KS", "hit", "hit")
    page = as_alice.get("/profile/").text
    assert "Hard 20 against a 7" in page
    assert "cell=hard-20-7" not in page


def test_the_heat_map_counts_errors_by_cell_and_table_and_links_to_drills(as_alice, alice):
    sit(alice)
    play_stacked(alice, "TH 9D 6H 7D 4S", "stand")
    actions.cash_out(play_stacked(alice, "TS 9H QH AD", "insure", "stand"))
    sit(alice, "classic")
    play_stacked(alice, "TH 9D 6H 7D 4S", "stand")

    everywhere = as_alice.get("/profile/?table=nonsense")
    assert marked(everywhere) == {
        "hard-16-7": ("2", "/train/strategy/?table=classic&cell=hard-16-7")
    }
    assert "1 mistake in taking insurance" in everywhere.text
    assert marked(as_alice.get("/profile/?table=classic")) == {
        "hard-16-7": ("1", "/train/strategy/?table=classic&cell=hard-16-7")
    }


def test_each_square_drills_the_rules_under_which_its_error_was_made(as_alice, alice):
    sit(alice, "downtown")
    actions.cash_out(play_stacked(alice, "6H 9D 5H AD 4S", "decline", "stand"))
    sit(alice, "classic")
    actions.cash_out(play_stacked(alice, "TH 9D 6H 7D 4S", "stand"))
    alice.mistakes.filter(table="classic").update(table="custom")

    squares = marked(as_alice.get("/profile/"))
    drills = {key: as_alice.get(url).context["drill"] for key, (_, url) in squares.items()}
    assert {key: drill.book_id for key, drill in drills.items()} == dict(
        alice.mistakes.values_list("cell", "book")
    )


@pytest.mark.parametrize(("name", "is_linked"), [("Ann.B", True), ("..", False)])
def test_the_public_page_is_linked_only_if_its_address_leads_there(db, name, is_linked):
    page = client_of(make_player(name)).get("/profile/")
    assert ("Your public page" in page.text) == is_linked
