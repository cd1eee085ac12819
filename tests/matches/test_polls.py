"""Standings that keep themselves up to date."""

import html
import re
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from tables.accounts.services.deletion import delete_account
from tables.matches.services import closing, entries, running
from tables.matches.views import screen, standings
from tables.models import Match
from tests.helpers import HTMX, Clock, client_of, run_tasks
from tests.matches.helpers import enter, new_match, open_a_hand, play


def next_poll(response):
    return html.unescape(re.search(r'id="standings".*?hx-get="([^"]+)"', response.text, re.S)[1])


@pytest.fixture
def crowd(match, monkeypatch):
    monkeypatch.setattr(entries, "CROWD", 1)
    return [enter(match, name) for name in ("Ann", "Bob", "Cy")]


def test_no_change_is_answered_from_the_revision_alone(match, django_assert_num_queries):
    bob = enter(match, "Bob")
    client = client_of(bob.player)
    url = next_poll(client.get(match.get_absolute_url()))
    client.get(url, headers=HTMX)
    with django_assert_num_queries(1) as queries:
        assert client.get(url, headers=HTMX).status_code == 204
    assert queries[0]["sql"].startswith('SELECT "tables_match"."revision" AS "revision" FROM')
    play(bob, rounds=2)
    assert client.get(url, headers=HTMX).context["standings"].line_of(bob.pk).played == 2
    running.close(match)
    assert client.get(url, headers=HTMX)["HX-Refresh"] == "true"


def test_a_crowd_shares_one_drawing_and_each_finds_their_own_line(
    match, crowd, wait, django_assert_num_queries
):
    ann, bob = (client_of(entry.player) for entry in crowd[:2])
    urls = [next_poll(client.get(match.get_absolute_url())) for client in (ann, bob)]
    assert ann.get(urls[0], headers=HTMX).status_code == 204
    play(crowd[2], rounds=3)
    wait(seconds=standings.SHARED_FOR)
    first = ann.get(urls[0], headers=HTMX)
    with django_assert_num_queries(1):
        second = bob.get(urls[1], headers=HTMX)
    for answer, name in ((first, "Ann"), (second, "Bob")):
        assert re.findall(r'class="mine".*?<bdi>(\w+)', answer.text, re.S) == [name]
        assert 'value="3"' in answer.text
    assert bob.get(next_poll(second), headers=HTMX).status_code == 204


def test_a_finishers_poll_opens_no_other_matchs_chips(match, alice):
    other = new_match(alice)
    play(enter(other, "Ann"))
    client = client_of(play(enter(match, "Bob")).player)
    viewer = client.get(match.get_absolute_url()).context["viewer"]
    asked = {"viewer": viewer, "stage": "invited"}
    answer = client.get(f"{other.get_absolute_url()}standings/", asked, headers=HTMX)
    assert answer.context["standings"].is_held


def test_a_waiting_entrant_is_sent_to_the_table_at_the_start(alice):
    match = new_match(alice, starts_at=None)
    bob = client_of(enter(match, "Bob").player)
    url = next_poll(bob.get(match.get_absolute_url()))
    running.start(match)
    assert bob.get(url, headers=HTMX)["HX-Redirect"] == match.table_url


def test_a_long_list_keeps_my_line_and_polls(match, django_assert_max_num_queries, monkeypatch):
    *_, last = [enter(match, f"Player{number}") for number in range(25)]
    client = client_of(last.player)
    with django_assert_max_num_queries(8):
        page = client.get(match.get_absolute_url())
    assert (len(page.context["lines"]), page.context["lines"][-1].name) == (21, "Player24")
    assert ", every " in page.text
    assert len(client.get(f"{match.get_absolute_url()}?all").context["lines"]) == 26
    monkeypatch.setattr(standings, "A_PAGE", 10)
    pages = [client.get(match.get_absolute_url(), {"all": n}) for n in ("", 3, "x")]
    assert [len(page.context["lines"]) for page in pages] == [10, 6, 10]


def test_the_big_screen_sees_a_timeout_that_nobody_else_asks_about(alice, as_alice, wait):
    match = new_match(alice, clock=10)
    bob = enter(match, "Bob")
    dealt = open_a_hand(bob).session.rounds_dealt
    page = as_alice.get(f"{match.get_absolute_url()}screen/")
    assert ", every " in page.text
    wait(seconds=30)
    answer = as_alice.get(next_poll(page), headers=HTMX)
    assert answer.context["standings"].line_of(bob.pk).played == dealt


def test_open_pages_hear_of_a_deleted_player_and_a_deleted_match(match, as_alice):
    bob, visitor = enter(match, "Bob"), Client()
    pages = {as_alice: f"{match.get_absolute_url()}screen/", visitor: match.get_absolute_url()}
    polls = {client: next_poll(client.get(page)) for client, page in pages.items()}
    delete_account(bob.player)
    run_tasks()
    for client, url in polls.items():
        assert "Nobody has joined" in client.get(url, headers=HTMX).text
    closing.ask_to_delete(Match.objects.get())
    for client, url in polls.items():
        assert client.get(url, headers=HTMX)["HX-Refresh"] == "true"


def test_the_big_screen_shows_every_entrant_in_turn(match, crowd, as_alice, wait, monkeypatch):
    monkeypatch.setattr(screen, "IN_A_TABLE", 1)
    monkeypatch.setattr(screen, "A_PAGE", 2)
    play(crowd[0], rounds=1)
    page = as_alice.get(f"{match.get_absolute_url()}screen/")
    wait(seconds=screen.PAGE_SHOWN)
    both = page.text + as_alice.get(next_poll(page), headers=HTMX).text
    assert [both.count(f"<bdi>{entry.name}</bdi>") for entry in crowd] == [1, 1, 1]


def test_a_page_drawn_between_the_close_and_the_places_is_drawn_again(match):
    client = client_of(play(enter(match, "Bob")).player)
    Match.objects.update(closes_at=timezone.now())
    url = next_poll(client.get(match.get_absolute_url()))
    run_tasks()
    assert client.get(url, headers=HTMX)["HX-Refresh"] == "true"


def test_a_larger_crowds_drawing_is_shared_for_longer(match, crowd, monkeypatch):
    monkeypatch.setattr(standings, "_ENTRANTS_A_SECOND", 0.01)
    clock = Clock(monkeypatch, (timezone.now() + timedelta(minutes=1)).replace(second=0))
    match.refresh_from_db()
    first = standings.shared_drawing(match, held=True)
    clock.wait(seconds=20)
    assert standings.shared_drawing(match, held=True) is first
    clock.wait(seconds=10)
    assert standings.shared_drawing(match, held=True) is not first


def test_a_crowds_close_is_news_when_it_begins_and_when_it_gives_the_places(match, crowd):
    for entry in crowd:
        open_a_hand(entry)
    run_tasks()
    running.close(match)
    before = match.revision
    run_tasks()
    match.refresh_from_db()
    assert (match.results.of_people().count(), match.revision) == (3, before + 1)
