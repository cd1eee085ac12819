import re
from functools import partial
from random import Random, SystemRandom

import pytest
from django.utils.html import strip_tags

from tables.drills.kinds.base import DrillKind
from tables.drills.kinds.daily import DailyDrill
from tables.drills.services import answering, daily
from tables.engine import VEGAS
from tables.models import DailyAttempt, DailyPosition, Drill, load_book
from tables.strategy.books import store_book
from tests.drills.helpers import ask, best, book, hand_of, reply, take, worst
from tests.helpers import at_once, client_of, make_player

real_rng = DrillKind.rng


def results(client):
    return client.get("/train/daily/", follow=True)


def streak(client):
    return client.get("/train/").context["streak"]


def test_everyone_gets_the_same_ten_and_tomorrow_others(as_alice, clock):
    bob, today = client_of(make_player("Bob")), ask(as_alice, "daily").question
    assert ask(bob, "daily").question == today
    clock.wait(days=1)
    assert ask(bob, "daily").question != today


def test_the_ten_follow_from_the_systems_randomness_and_not_from_the_date(db, clock):
    first = daily.position_of(clock.now.date(), 1, Random(1)).question
    DailyPosition.objects.all().delete()
    assert daily.position_of(clock.now.date(), 1, Random(2)).question != first
    assert isinstance(real_rng, SystemRandom)


def test_workers_that_draw_the_ten_at_once_agree_on_them(transactional_db, clock):
    store_book(VEGAS.rules)
    draws = [partial(daily.position_of, clock.now.date(), 10, Random(seed)) for seed in range(4)]
    assert len({position.pk for position in at_once(draws)}) == 1
    assert DailyPosition.objects.count() == 10


def test_the_question_shows_the_count_and_the_unseen_ranks(as_alice):
    page = as_alice.get("/train/daily/")
    unseen = hand_of(page.context["drill"]).position.unseen
    assert [rank.cards for rank in page.context["scene"].ranks] == list(unseen)
    assert page.context["scene"].count.running == unseen[0] + unseen[9] - sum(unseen[1:6])
    assert f"{sum(unseen)} unseen" in page.text


def test_best_play_loses_nothing_and_there_is_no_second_attempt(as_alice, alice):
    take(as_alice, "daily", best, times=10)
    attempt = results(as_alice).context["attempt"]
    assert (attempt.lost, attempt.right, streak(as_alice)) == (0, 10, 1)
    assert not alice.drills.get().is_open


def test_book_play_loses_value_but_is_never_called_wrong(as_alice, alice):
    take(as_alice, "daily", book, times=10)
    page = results(as_alice)
    advice = [hand_of(row).advice(load_book(row.book_id)) for row in DailyPosition.objects.all()]
    lost = sum(max(each.values.values()) - each.values[each.book] for each in advice)
    assert page.context["attempt"].lost == pytest.approx(lost)
    assert {line.verdict.headline for line in page.context["lines"]} == {"Right", "Book play"}
    assert not alice.mistakes.exists()


def test_the_share_of_players_who_were_right_is_shown_only_afterwards(as_alice, clock):
    take(client_of(make_player("Bob")), "daily", worst)
    take(as_alice, "daily", best, times=9)
    assert as_alice.get(f"/train/daily/{clock.now.date()}/").url == "/train/daily/"
    take(as_alice, "daily", best)
    shares = [line.position.share_right for line in results(as_alice).context["lines"]]
    assert shares == [0.5] + [1] * 9


def test_the_grid_to_copy_tells_only_which_moves_were_best(as_alice, clock):
    for choose, times in [(best, 3), (worst, 1), (book, 6)]:
        take(as_alice, "daily", choose, times)
    page = results(as_alice)
    grid = strip_tags(re.search(r"<pre.*</pre>", page.text, re.DOTALL)[0])
    marks = "".join("⬛" if line.lost else "🟩" for line in page.context["lines"])
    assert "Book play" in page.text
    assert grid.splitlines()[1:] == [
        "🟩🟩🟩⬛" + marks[4],
        f"{marks[5:]} {marks.count('🟩')}/10",
        "http://testserver/train/daily/",
    ]


def test_a_streak_grows_by_the_day_and_ends_when_one_is_missed(as_alice, alice, clock):
    alice.streak_days.create(day=clock.now.date(), streak=4)
    clock.wait(days=1)
    assert streak(as_alice) == 4
    take(as_alice, "daily", best, times=10)
    assert streak(as_alice) == 5
    clock.wait(days=2)
    assert streak(as_alice) == 0


def test_an_attempt_that_runs_past_midnight_is_finished_and_counts(as_alice, alice, clock):
    day = clock.now.date()
    take(as_alice, "daily", best, times=4)
    drill = ask(as_alice, "daily")
    clock.wait(hours=12)
    reply(as_alice, drill, **best(drill))
    assert f'href="/train/daily/{day}/"' in take(as_alice, "daily", best, times=5).text
    assert list(alice.attempts.values_list("day", "right")) == [(day, 10)]
    assert list(alice.streak_days.values_list("day", "streak")) == [(day, 1)]
    assert ask(as_alice, "daily").options == {"day": str(clock.now.date()), "number": 1}


def test_a_streak_stands_while_yesterdays_ten_can_still_be_finished(as_alice, alice, clock):
    alice.streak_days.create(day=clock.now.date(), streak=4)
    clock.wait(days=1)
    take(as_alice, "daily", best)
    clock.wait(days=1)
    assert streak(as_alice) == 4
    assert "still count" in as_alice.get("/train/daily/").text
    clock.wait(days=1)
    assert streak(as_alice) == 0


def test_an_answer_to_an_expired_ten_is_refused_and_todays_take_their_place(as_alice, alice, clock):
    take(as_alice, "daily", best)
    drill = ask(as_alice, "daily")
    clock.wait(days=2)
    page = reply(as_alice, drill, **best(drill))
    assert "have expired" in page.text
    assert "still count" not in page.text
    assert page.context["drill"].options == {"day": str(clock.now.date()), "number": 1}
    assert len(alice.attempts.get().moves) == 1


def test_a_page_load_that_an_answer_overtakes_does_not_ask_that_position_again(as_alice, alice):
    drill = ask(as_alice, "daily")
    slow, attempt = answering.drill_of(alice, Drill.Kind.DAILY), alice.attempts.current()
    reply(as_alice, drill, **best(drill))
    DailyDrill().ask_next(slow, attempt)
    assert not alice.drills.get().is_open


def test_days_more_than_a_month_old_are_dropped(as_alice, clock):
    take(as_alice, "daily", best)
    clock.wait(days=31)
    ask(as_alice, "daily")
    assert (DailyPosition.objects.count(), DailyAttempt.objects.count()) == (10, 0)


@pytest.mark.parametrize("day", ["tomorrow", "2026-02-30", "99999-01-01"])
def test_a_day_that_is_no_date_is_not_found(as_alice, day):
    assert as_alice.get(f"/train/daily/{day}/").status_code == 404
