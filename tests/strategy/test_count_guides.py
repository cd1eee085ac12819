from dataclasses import replace

import pytest

from tables.coach import build_guide
from tables.engine import CLASSIC
from tables.models.book import Calculation
from tables.strategy import count_guides
from tables.strategy.calculations import GUIDE_STEPS, named_questions, unanswered
from tables.strategy.count_guides import guide_for, progress_of
from tables.strategy.waiting import LIMITS
from tests.helpers import HTMX, run_tasks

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
    assert len(unanswered(named_questions())) == len(named_questions()) - 1


def test_a_page_asks_once_for_custom_indices_and_follows_their_progress(client):
    url = client.get(progress_of(CUSTOM).url, headers=HTMX).context["working"].url
    assert not guide_for(CUSTOM)
    Calculation.objects.update(steps_done=4)
    assert client.get(url, headers=HTMX).context["working"][1:3] == (4, GUIDE_STEPS)
    assert run_tasks() == 1
    assert client.get(url, headers=HTMX)["HX-Refresh"] == "true"
    assert client.get(f"{url}&stay=1", headers=HTMX)["HX-Trigger"] == "worked-out"
    assert guide_for(CUSTOM) == build_guide(CUSTOM)
    assert guide_for(replace(CUSTOM, reshuffle_at="1/2")) == build_guide(CUSTOM)


@pytest.mark.parametrize(
    ("asked", "back"), [("/table/", "/table/"), ("//else.example/", "/strategy/")]
)
def test_without_javascript_a_page_waits_and_then_leads_back(client, asked, back):
    url = f"{progress_of(CUSTOM).url}&next={asked}"
    assert 'http-equiv="refresh"' in client.get(url).text
    run_tasks()
    assert client.get(url).url.partition("?")[0] == back


def test_too_many_are_refused_but_waiting_costs_no_allowance(client, use_up):
    client.get(url := progress_of(CUSTOM).url, headers=HTMX)
    use_up(LIMITS["guide"])
    assert client.get(url, headers=HTMX).status_code == 200
    assert client.get(progress_of(replace(CUSTOM, decks=2)).url, headers=HTMX).status_code == 429
