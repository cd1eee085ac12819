import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0019_site_key_and_restored_shoes"),
    ]

    operations = [
        migrations.CreateModel(
            name="Rating",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "format",
                    models.CharField(
                        choices=[("hard", "Strategy"), ("counting", "Counting")], max_length=8
                    ),
                ),
                (
                    "start",
                    models.IntegerField(default=1000, help_text="Before the first rated match."),
                ),
                ("score", models.IntegerField(default=1000, verbose_name="rating")),
                (
                    "best",
                    models.IntegerField(
                        help_text="The highest that a match has left it.", null=True
                    ),
                ),
                ("matches", models.PositiveIntegerField(default=0)),
                ("last_match_at", models.DateTimeField(null=True)),
                (
                    "listed",
                    models.BooleanField(
                        help_text="A copy of the player's, so a board needs no join."
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="ratings",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="RatingChange",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "number",
                    models.PositiveIntegerField(help_text="Of the rating's matches, from 1."),
                ),
                (
                    "points",
                    models.JSONField(help_text="1, 0.5 or 0 against each house player, by name."),
                ),
                ("before", models.IntegerField()),
                ("after", models.IntegerField()),
                (
                    "rating",
                    models.ForeignKey(
                        db_index=False,
                        help_text="Empty if a guest played the match, and then logged in to an account.",
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="changes",
                        to="tables.rating",
                    ),
                ),
                (
                    "result",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="rating_change",
                        to="tables.result",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="StreakDay",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("day", models.DateField()),
                (
                    "streak",
                    models.PositiveIntegerField(
                        help_text="Days in a row, up to and with this one."
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="streak_days",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="rating",
            index=models.Index(
                condition=models.Q(("listed", True), ("matches__gte", 5)),
                fields=["format", "-score", "id", "matches", "last_match_at"],
                name="rating_board",
            ),
        ),
        migrations.AddConstraint(
            model_name="rating",
            constraint=models.UniqueConstraint(fields=("player", "format"), name="one_rating_each"),
        ),
        migrations.AddConstraint(
            model_name="ratingchange",
            constraint=models.UniqueConstraint(
                fields=("rating", "number"), name="one_change_a_match"
            ),
        ),
        migrations.AddConstraint(
            model_name="streakday",
            constraint=models.UniqueConstraint(fields=("player", "day"), name="one_streak_day"),
        ),
    ]
