"""What release 1.1's skill boards and streaks become."""

import sqlite3
from contextlib import ExitStack, closing

from tests.hosting.processes import RELEASES, Install

SKILLS = {"vegas": (500, 0.4), "classic": (100, -0.3), "home1": (250, -9), "home6": (99, 0)}


def test_a_place_becomes_a_provisional_rating_and_a_streak_carries_on(tmp_path):
    with ExitStack() as cleanup:
        install = Install(tmp_path, cleanup)
        install.restore(RELEASES[1])
        database = cleanup.enter_context(
            closing(sqlite3.connect(install.data / "blackjack.sqlite3"))
        )
        with database:
            database.executemany(
                """UPDATE tables_skillstanding SET rounds = ?, score = ?
                WHERE player_id = (SELECT id FROM tables_player WHERE username = ?)""",
                [(*skill, name) for name, skill in SKILLS.items()],
            )
            database.execute(
                """INSERT INTO tables_dailyattempt (player_id, day, moves, "right", lost, streak)
                VALUES (1, '2031-01-01', '[]', 10, 0, 40)"""
            )
        install.run("migrate")
        ratings = database.execute(
            """SELECT username, format, score, matches
            FROM tables_rating JOIN tables_player ON tables_player.id = player_id"""
        )
        assert set(ratings) == {
            ("vegas", "hard", 2000, 0),
            ("classic", "hard", 1750, 0),
            ("home1", "hard", 1000, 0),
        }
        streaks = database.execute("SELECT player_id, day, streak FROM tables_streakday")
        assert list(streaks) == [(1, "2031-01-01", 40)]
