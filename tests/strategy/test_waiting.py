"""No page runs the solver for new rules. It asks, waits, and is then answered."""

from dataclasses import replace

import pytest
from django.core.management import call_command

from tables.engine import CLASSIC, TABLES
from tables.models import Session, StoredBook
from tables.models import book as stored_books
from tables.models.book import Calculation, book_for
from tables.play.services import actions
from tables.strategy import calculations, tasks, waiting
from tables.strategy.books import store_book
from tables.strategy.calculations import answer_now, named_questions
from tables.strategy.links import strategy_url
from tests.helpers import HTMX, play_rounds, run_tasks, sit, words
from tests.matches.test_making import FORM as MATCH
from tests.rules.helpers import filled

pytestmark = pytest.mark.usefixtures("db", "slow_solver")

RULES = replace(CLASSIC.rules, decks=3)
FORM = filled(CLASSIC, decks=3)


def chart(decks):
    return strategy_url(replace(CLASSIC.rules, decks=decks, blackjack_pays="6:5"))


def has_chart(rules):
    return Calculation.objects.filter(key=Calculation.of("book", rules).key).exists()


@pytest.mark.parametrize(
    ("method", "url", "data"),
    [
        ("get", "/strategy/", FORM | {"charlie": 5}),
        ("get", "/odds/", FORM | {"hand": "10 6", "upcard": "K"}),
        ("get", "/odds/", {"table": "classic", "seen": "5 5"}),
        ("get", "/rules/form/", FORM),
        ("get", "/train/strategy/", FORM),
        ("post", "/sit/", FORM),
        ("post", "/matches/new/", MATCH | FORM),
        ("post", "/live/new/", FORM | {"clock": 20}),
        ("post", "/train/casino/", FORM | {"rounds": 30, "pace": 800}),
    ],
)
def test_a_page_leaves_new_rules_to_a_task(as_alice, monkeypatch, method, url, data):
    for question in named_questions():
        if question.kind != "guide" and question.question["rules"]["double"] == "none":
            answer_now(question)
    answer_now(Calculation.of("edge", TABLES["vegas"].rules))
    book_for.cache_clear()

    def send():
        with monkeypatch.context() as patch:
            for solver in ("build_book", "shoe_edge", "find_effects", "long_hands_that_hit"):
                patch.delattr(calculations, solver)
            patch.delattr(stored_books, "build_book")
            return getattr(as_alice, method)(url, data)

    assert "/strategy/progress/" in send().text
    assert not Session.objects.exists()
    assert run_tasks()
    if method == "get":  # The page may hold the rules form, which asks for its edges in turn.
        send()
        run_tasks()
    answer = send()
    assert answer.status_code == (200 if method == "get" and "/train/" not in url else 302)
    assert "/strategy/progress/" not in answer.text


def test_a_form_that_waits_is_sent_again_whole(as_alice):
    page = as_alice.post("/sit/", FORM | {"practice": "1"})
    run_tasks()
    assert as_alice.post("/sit/", dict(page.context["fields"])).url == "/table/"
    session = Session.objects.get()
    assert (session.practice, session.to_table().rules) == (True, RULES)


def test_htmx_is_sent_to_the_whole_page_to_wait(client):
    assert client.get(chart(2), headers=HTMX)["HX-Redirect"] == chart(2)


def test_a_full_queue_refuses_at_once_and_one_network_cannot_fill_it(client, monkeypatch):
    monkeypatch.setattr(waiting, "MOST_FOR_A_NETWORK", 2)
    monkeypatch.setattr(waiting, "MOST_WAITING", 3)
    asked = [(1, "1"), (2, "1"), (3, "1"), (2, "1"), (3, "2"), (4, "3")]
    answers = [client.get(chart(decks), REMOTE_ADDR=f"192.0.2.{who}") for decks, who in asked]
    assert [answer.status_code for answer in answers] == [200, 200, 429, 200, 200, 429]
    assert "Too many calculations are waiting" in words(answers[-1])
    assert run_tasks() == 3
    assert client.get(chart(4)).status_code == 200


def test_tables_that_differ_in_the_cut_card_share_one_chart():
    for share in ("1/2", "3/5", "0"):
        store_book(replace(RULES, reshuffle_at=share))
    assert (StoredBook.objects.count(), Calculation.objects.count()) == (3, 1)


def test_a_chart_outlasts_its_seat_only_if_cards_were_dealt(alice):
    played, left, seated = (replace(RULES, decks=decks) for decks in (2, 3, 4))
    for rules, rounds in ((played, 1), (left, 0)):
        seat = sit(alice, replace(CLASSIC, slug="custom", rules=rules))
        actions.cash_out(play_rounds(seat, rounds))
    sit(alice, replace(CLASSIC, slug="custom", rules=seated))
    call_command("prune")
    assert [has_chart(rules) for rules in (played, left, seated)] == [True, False, True]


def test_only_so_many_answers_are_kept_for_rules_that_nobody_plays(client, monkeypatch):
    monkeypatch.setattr(tasks, "VISITORS_ANSWERS", 1)
    for decks in (2, 3):
        client.get(chart(decks))
        run_tasks()
    assert Calculation.objects.get().question["rules"]["decks"] == 3
