"""A place on a skill board becomes a provisional Strategy rating, and streaks carry on."""

from datetime import timedelta
from typing import Any

import numpy as np
from django.db import migrations
from django.db.models import Max

LEAST_ROUNDS = 100  # for a place on a skill board
# Rookie, Regular and The book: bets against the book per 100 rounds at Vegas, and their ratings.
SKILLS, RATINGS = (-5.4, -0.6, 0), (1000, 1500, 2000)


def start_ratings(apps: Any, schema_editor: Any) -> None:
    Rating, SkillStanding = (apps.get_model("tables", it) for it in ("Rating", "SkillStanding"))
    placed = SkillStanding.objects.filter(rounds__gte=LEAST_ROUNDS)
    # Of a player's boards, the one with the most rounds comes last.
    rows = placed.order_by("rounds", "last_round_at").values_list("player", "score", "listed")
    implied = {
        player: (round(np.interp(skill, SKILLS, RATINGS)), listed) for player, skill, listed in rows
    }
    Rating.objects.bulk_create(
        (
            Rating(player_id=player, format="hard", start=score, score=score, listed=listed)
            for player, (score, listed) in implied.items()
        ),
        batch_size=1000,
    )


def carry_streaks(apps: Any, schema_editor: Any) -> None:
    StreakDay, Attempt = (apps.get_model("tables", it) for it in ("StreakDay", "DailyAttempt"))
    finished = Attempt.objects.filter(streak__gt=0)
    if latest := finished.aggregate(day=Max("day"))["day"]:
        rows = finished.filter(day__gte=latest - timedelta(days=2))
        StreakDay.objects.bulk_create(
            (StreakDay(**row) for row in rows.values("player_id", "day", "streak")), batch_size=1000
        )


class Migration(migrations.Migration):
    dependencies = [("tables", "0010_fill_match_format")]

    operations = [migrations.RunPython(start_ratings), migrations.RunPython(carry_streaks)]
