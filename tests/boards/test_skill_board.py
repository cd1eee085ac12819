"""The skill board, as seeded bots fill it through the real services."""

from random import Random

import pytest

from tables.engine import CLASSIC, HOME1
from tables.management.auditing import mismatches
from tables.management.bots import Bot, by_the_book
from tables.models import Round, SkillStanding
from tables.models.standings import SKILL_MIN_ROUNDS, SKILL_WINDOW

pytestmark = pytest.mark.usefixtures("db", "seeded_shoes")


def visit(style, table, rounds):
    bot = Bot.get_or_create(style, 1, Random(f"{style} {rounds}"))
    list(bot.visit(table, rounds))
    return bot.player.skills.get(table=table.slug)


def test_the_board_puts_best_play_above_the_book_above_the_dealer_above_chance():
    dealer, book, random, best = (
        visit(style, HOME1, SKILL_MIN_ROUNDS) for style in ("dealer", "book", "random", "best")
    )
    assert (book.score, book.accuracy) == (0, 1)
    assert set(book.player.rounds.values_list("skill", flat=True)) == {0}
    assert best.score > 0
    assert best.accuracy == 1
    assert -15 < dealer.score < 0
    assert random.score < -25
    assert list(SkillStanding.objects.board("home1")) == [best, book, dealer, random]
    assert list(mismatches(lambda: None)) == []


def test_errors_leave_no_trace_once_the_window_has_slid_past_them():
    bot = Bot.get_or_create("random", 1, Random(1))
    list(bot.visit(CLASSIC, 10))
    last_error = Round.objects.filter(errors__gt=0).latest("pk")
    bot.style = by_the_book

    list(bot.visit(CLASSIC, SKILL_WINDOW - 1 - (10 - last_error.number)))
    standing = bot.player.skills.get()
    assert (standing.rounds, standing.errors) == (SKILL_WINDOW, last_error.errors)
    assert standing.score == pytest.approx(100 * last_error.skill / SKILL_WINDOW)
    assert list(mismatches(lambda: None)) == []

    list(bot.visit(CLASSIC, 1))
    standing.refresh_from_db()
    assert (standing.rounds, standing.errors, standing.score) == (SKILL_WINDOW, 0, 0)
