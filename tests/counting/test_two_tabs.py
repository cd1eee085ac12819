from functools import partial

import pytest

from tables.counting.table import CasinoTable
from tables.engine import VEGAS
from tables.live.services import seating
from tables.live.services.advancing import look
from tables.models import CasinoPractice, LiveTable
from tests.helpers import HTMX, at_once, client_of
from tests.planner.helpers import save_ramp

CHOICE = {"table": "vegas", "rounds": 15, "pace": 300}


@pytest.fixture(autouse=True)
def _ramp(alice):
    save_ramp(alice, VEGAS)


@pytest.mark.django_db(transaction=True)
def test_tabs_that_start_at_once_leave_one_practice(alice):
    tabs = [client_of(alice) for _ in range(4)]
    tabs[0].post("/train/casino/", CHOICE)
    pages = at_once([partial(tab.post, "/train/casino/", CHOICE, follow=True) for tab in tabs])
    assert {page.status_code for page in pages} == {200}
    assert LiveTable.objects.get(closed_at=None) == CasinoPractice.objects.get().table


@pytest.mark.parametrize("action", [None, "deal", "leave"])
def test_a_tab_whose_practice_another_has_just_left_goes_to_the_start(
    alice, as_alice, monkeypatch, action
):
    address, load = as_alice.post("/train/casino/", CHOICE).url, CasinoTable.load
    form = {"action": action, "bet": "5"}
    form["revision"] = as_alice.get(address).context["state"].revision

    def load_and_lose_it(table):
        instead = load(table)
        for still_open in LiveTable.objects.filter(closed_at=None):
            seating.leave(look(still_open.code), alice)
        return instead

    monkeypatch.setattr(CasinoTable, "load", load_and_lose_it)
    ask = partial(as_alice.post, data=form) if action else as_alice.get
    assert ask(address, headers=HTMX)["HX-Redirect"] == "/train/casino/"
