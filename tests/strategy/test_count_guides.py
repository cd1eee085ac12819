from dataclasses import replace

import pytest

from tables.coach import build_guide
from tables.engine import CLASSIC, TABLES
from tables.models import Allowance, StoredGuide
from tables.strategy import count_guides
from tables.strategy.books import store_book
from tables.strategy.count_guides import guide_for, progress_of, take_step
from tables.web.limits import GUIDE_STEPS
from tests.helpers import HTMX

pytestmark = pytest.mark.django_db

CUSTOM = replace(CLASSIC.rules, charlie=5)  # quick to work out


@pytest.fixture(autouse=True)
def _nothing_read_yet():
    count_guides._finished.cache_clear()
    yield
    count_guides._finished.cache_clear()


def test_a_named_table_has_its_guide_even_if_none_was_stored(django_assert_num_queries):
    assert guide_for(CLASSIC.rules) == build_guide(CLASSIC.rules)
    with django_assert_num_queries(0):
        assert progress_of(CLASSIC.rules) is None
    assert len(count_guides.named_rules_without_a_guide()) == len(TABLES) - 1


def test_a_page_works_out_custom_rules_a_step_at_a_time(client):
    url, shown = progress_of(CUSTOM).url, []
    while not guide_for(CUSTOM):
        shown.append(progress_of(CUSTOM).done)
        response = client.post(url, headers=HTMX)
    assert shown == [0, 1, 2, 3]
    assert response["HX-Refresh"] == "true"
    assert guide_for(CUSTOM) == build_guide(CUSTOM)
    assert guide_for(replace(CUSTOM, reshuffle_at="1/2")) == build_guide(CUSTOM)


@pytest.mark.parametrize(
    ("asked", "back"), [("/table/", "/table/"), ("//else.example/", "/strategy/")]
)
def test_without_javascript_one_press_does_it_all(client, asked, back):
    assert client.post(progress_of(CUSTOM).url, {"next": asked}).url.partition("?")[0] == back
    assert guide_for(CUSTOM)


def test_a_process_takes_one_step_at_a_time_and_waiting_costs_no_allowance(client):
    with count_guides._working:
        take_step(CUSTOM)
        assert "<progress" in client.post(progress_of(CUSTOM).url, headers=HTMX).text
    assert not Allowance.objects.exists()
    assert not StoredGuide.objects.exists()


def test_too_many_steps_are_refused(client, use_up):
    client.post(url := progress_of(CUSTOM).url, headers=HTMX)
    use_up(GUIDE_STEPS)
    assert client.post(url, headers=HTMX).status_code == 429
    assert progress_of(CUSTOM).done == 1


def test_only_so_many_guides_are_kept_for_rules_that_nobody_plays(monkeypatch):
    monkeypatch.setattr(count_guides, "VISITORS_GUIDES", 1)
    played, old, new = (replace(CUSTOM, decks=decks) for decks in (2, 3, 4))
    store_book(played)
    for rules in (played, old, new):
        take_step(rules)
    assert [progress_of(rules).done for rules in (played, old, new)] == [1, 0, 1]
