"""What holds in every drill."""

import re
from functools import partial

import pytest
from django.apps import apps

from tables.accounts.services import deletion
from tables.drills.kinds.daily import DailyDrill
from tables.drills.questions import CountQuestion, HandQuestion, IndexQuestion
from tables.drills.services import answering
from tables.engine import Move
from tables.models import DailyPosition, Drill, Player
from tables.play.services.seats import Stale
from tests.drills.helpers import ask, best, hand_of, reply, take, worst
from tests.helpers import HTMX, at_once, client_of, make_player, play_stacked, sit

every_drill = pytest.mark.parametrize("kind", Drill.Kind.values)


@pytest.fixture
def alice(alice):
    """With a mistake, so that every drill has something to ask."""
    sit(alice, practice=True)
    play_stacked(alice, "TS TH 6D 7S", "stand")
    return alice


@every_drill
def test_a_question_is_shown_without_its_answer_being_worked_out(as_alice, kind, monkeypatch):
    drill = ask(as_alice, kind)
    with monkeypatch.context() as no_answers:
        no_answers.delattr(HandQuestion, "advice")
        no_answers.delattr(IndexQuestion, "move")
        no_answers.delattr(CountQuestion, "count")
        page = as_alice.get(f"/train/{kind}/").text
    giveaways = r'class="[^"]*(?:verdict|values)|/odds/\?|(?<!shoe\. The )running count is [−+\d]'
    assert drill.ticket in page
    assert not re.search(giveaways, page)
    assert re.search(giveaways, reply(as_alice, drill, **best(drill)).text)


@every_drill
def test_a_reload_keeps_the_open_question(as_alice, kind):
    first, again = ask(as_alice, kind), ask(as_alice, kind)
    assert (again.ticket, again.question) == (first.ticket, first.question)


@every_drill
def test_an_answer_sent_twice_counts_once_and_gets_its_verdict_both_times(as_alice, kind):
    drill = ask(as_alice, kind)
    first, second = (reply(as_alice, drill, **best(drill)) for _ in range(2))
    assert second.context["scene"].verdict == first.context["scene"].verdict
    assert not second.context["notice"]
    drill.refresh_from_db()
    reply(as_alice, drill, **best(drill))
    drill.refresh_from_db()
    assert (drill.answered, drill.right) == (1, 1)


@every_drill
def test_a_different_second_answer_does_not_count(as_alice, kind):
    drill = ask(as_alice, kind)
    reply(as_alice, drill, **best(drill))
    assert "Not counted" in reply(as_alice, drill, **worst(drill)).text
    drill.refresh_from_db()
    assert (drill.answered, drill.right) == (1, 1)


def test_an_answer_that_counted_is_not_denied_once_the_drill_has_moved_on(as_alice):
    drill = ask(as_alice, "strategy")
    take(as_alice, "strategy", best, times=2)
    notice = reply(as_alice, drill, **best(drill)).context["notice"]
    assert notice == "That page was out of date. This is your latest question."


def test_an_answer_to_an_earlier_question_is_not_taken_for_the_open_one(as_alice):
    earlier = ask(as_alice, "strategy", hands="soft")
    ask(as_alice, "strategy", hands="hard")
    drill = reply(as_alice, earlier, move="hit").context["drill"]
    assert drill.is_open
    assert drill.answered == 0


def test_a_stranger_cannot_answer_with_my_ticket(as_alice):
    stranger = client_of(make_player("Bob"))
    mine, _ = ask(as_alice, "strategy"), ask(stranger, "strategy")
    reply(stranger, mine, move="hit")
    assert not Drill.objects.filter(answered__gt=0).exists()


def test_of_two_requests_that_both_read_an_open_question_only_the_first_counts(as_alice, alice):
    first, second = ask(as_alice, "daily"), answering.drill_of(alice, Drill.Kind.DAILY)
    DailyDrill().score(first, hand_of(first).moves[0])
    with pytest.raises(Stale):
        DailyDrill().score(second, hand_of(second).moves[1])
    assert alice.attempts.get().moves == [first.answer]


@pytest.mark.django_db(transaction=True)
@every_drill
def test_copies_of_an_answer_sent_at_once_count_once(alice, kind):
    clients = [client_of(alice) for _ in range(6)]
    drill = ask(clients[0], kind)
    responses = at_once([partial(reply, client, drill, **best(drill)) for client in clients])
    assert not any("Not counted" in response.text for response in responses)
    assert Drill.objects.get().answered == 1
    if kind == "daily":
        assert len(alice.attempts.get().moves) == DailyPosition.objects.get(number=1).answered == 1
    if kind == "mistakes":
        assert alice.mistakes.get().streak == 1


@pytest.mark.parametrize(
    ("move", "message"),
    [("split", "only two cards of equal value"), ("fold", "is not a move"), ("", "is not a move")],
)
def test_a_move_that_cannot_be_made_is_explained_and_leaves_the_question_open(
    as_alice, move, message
):
    drill = ask(as_alice, "mistakes")
    assert message in reply(as_alice, drill, move=move).text
    assert ask(as_alice, "mistakes").ticket == drill.ticket


def test_htmx_gets_the_drill_alone_and_the_verdict_to_announce(as_alice):
    answer = {"ticket": ask(as_alice, "mistakes").ticket, "move": Move.HIT}
    page = as_alice.post("/train/mistakes/answer/", answer, headers=HTMX).text
    assert "<html" not in page
    assert re.search(r'id="announcer" hx-swap-oob="innerHTML">\s*Right. The book says hit.', page)


@every_drill
def test_an_answer_with_no_question_leads_to_the_drill(as_alice, kind):
    assert as_alice.post(f"/train/{kind}/answer/").url == f"/train/{kind}/"


def test_a_visitor_gets_from_a_link_to_its_drill_in_one_click(client, db):
    link = "/train/strategy/?table=downtown&cell=soft-18-2"
    assert link.replace("&", "&amp;") in client.get(link).text
    assert not Player.objects.exists()
    assert "Soft 18 against a 2" in client.post("/guest/", {"next": link}, follow=True).text


def test_a_visitor_cannot_answer(client, db):
    assert client.post("/train/strategy/answer/").url.startswith("/login/")


def test_deleting_a_player_removes_everything_they_trained(as_alice, alice):
    for kind in ("strategy", "daily", "mistakes"):
        take(as_alice, kind, worst)
    deletion.delete_account(alice)
    left = {model.__name__ for model in apps.all_models["tables"].values() if model.objects.count()}
    assert left == {"StoredBook", "Calculation", "DailyPosition"}
