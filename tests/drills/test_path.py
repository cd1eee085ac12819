import pytest

from tables.drills.services.path import STEPS
from tests.drills.helpers import ask, best, take, worst


def current(client):
    return client.get("/train/").context["progress"].current.step.title


def test_a_visitor_stands_at_the_first_step_and_the_last_is_the_casino_test(client, db):
    assert current(client) == "Basic strategy"
    assert STEPS[-1].title == "Casino practice"


def test_a_run_of_right_answers_passes_a_step_for_good(as_alice, alice):
    alice.drills.create(kind="strategy", best_run=20)
    assert "Step passed" not in take(as_alice, "counting", best, times=4).text
    assert "Your best: 4 of 5 right in a row" in as_alice.get("/train/").text
    assert current(as_alice) == "Counting"
    assert "Step passed" in take(as_alice, "counting", best).text
    assert "Step passed" not in take(as_alice, "counting", worst).text
    assert current(as_alice) == "The discard tray"


@pytest.mark.parametrize("step", STEPS, ids=lambda step: step.title)
def test_every_steps_link_works(as_alice, step):
    assert f'href="{step.url}"' in as_alice.get("/train/").text
    assert as_alice.get(str(step.url), follow=True).status_code == 200


def test_a_beginner_is_not_met_by_true_counts(as_alice):
    pages = [as_alice.get("/train/")]
    for kind in ("strategy", "counting", "daily", "mistakes"):
        pages += [as_alice.get(f"/train/{kind}/"), take(as_alice, kind, worst)]
    for page in pages:
        assert "true count" not in page.text.lower()


@pytest.mark.parametrize(("kind", "options"), [("tray", {}), ("counting", {"counts": "both"})])
def test_whoever_has_met_true_counts_sees_them_in_the_daily_ten(as_alice, kind, options):
    ask(as_alice, kind, **options)
    assert "true count" in as_alice.get("/train/daily/").text
