import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0009_nicknames_and_staff_log"),
    ]

    operations = [
        migrations.CreateModel(
            name="Result",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "house",
                    models.CharField(blank=True, help_text="Empty for a person.", max_length=16),
                ),
                (
                    "name",
                    models.CharField(
                        blank=True, help_text="Empty once it is taken off.", max_length=150
                    ),
                ),
                ("played", models.PositiveSmallIntegerField()),
                (
                    "score",
                    models.FloatField(
                        help_text="In bets, or cents in a counting match.", null=True
                    ),
                ),
                ("graded", models.PositiveSmallIntegerField(verbose_name="graded decisions")),
                ("errors", models.PositiveSmallIntegerField()),
                ("chips", models.BigIntegerField()),
                (
                    "seconds",
                    models.FloatField(
                        help_text="From deal to settling, over all rounds.", null=True
                    ),
                ),
                ("finished_at", models.DateTimeField()),
                (
                    "place",
                    models.PositiveIntegerField(help_text="Set by the close, for good.", null=True),
                ),
                (
                    "plays",
                    models.JSONField(
                        help_text="A house player's bet and moves in each round.", null=True
                    ),
                ),
                (
                    "costliest_errors",
                    models.JSONField(help_text="The roster's, stored at the close.", null=True),
                ),
            ],
        ),
        migrations.RemoveConstraint(
            model_name="entry",
            name="one_entry_per_player",
        ),
        migrations.AddField(
            model_name="match",
            name="common_errors",
            field=models.JSONField(help_text="The roster's, stored at the close.", null=True),
        ),
        migrations.AddField(
            model_name="match",
            name="format",
            field=models.CharField(
                choices=[("hard", "Hard hands"), ("counting", "Counting"), ("any", "Any hands")],
                default="any",
                max_length=8,
            ),
        ),
        migrations.AddField(
            model_name="match",
            name="hard_cells",
            field=models.JSONField(help_text="What a hard hand may open on.", null=True),
        ),
        migrations.AddField(
            model_name="match",
            name="house_has_played",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="match",
            name="is_finished",
            field=models.BooleanField(default=False, help_text="The close has done all its work."),
        ),
        migrations.AddField(
            model_name="match",
            name="is_quick",
            field=models.BooleanField(default=False, help_text="One player against the house."),
        ),
        migrations.AddField(
            model_name="match",
            name="is_withdrawn",
            field=models.BooleanField(default=False, help_text="Staff asked for its deletion."),
        ),
        migrations.AddField(
            model_name="match",
            name="placed_at",
            field=models.DateTimeField(help_text="From then on, its places are final.", null=True),
        ),
        migrations.AddField(
            model_name="match",
            name="revision",
            field=models.PositiveIntegerField(
                default=0, help_text="Raised as the standings change."
            ),
        ),
        migrations.AddField(
            model_name="match",
            name="time_breaks_ties",
            field=models.BooleanField(default=True, help_text="Or else chips do."),
        ),
        migrations.AddField(
            model_name="matchseed",
            name="edge",
            field=models.FloatField(
                help_text="The table's edge and the shift, in bets.", null=True
            ),
        ),
        migrations.AddField(
            model_name="matchseed",
            name="unseen",
            field=models.JSONField(help_text="How many of each value, aces first.", null=True),
        ),
        migrations.AlterField(
            model_name="entry",
            name="match",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="entries",
                to="tables.match",
            ),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(
                condition=models.Q(("is_finished", False)), fields=["closes_at"], name="to_finish"
            ),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(
                condition=models.Q(("client_seed__gt", ""), ("house_has_played", False)),
                fields=["id"],
                name="awaiting_the_house",
            ),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(
                condition=models.Q(("removed", False)),
                fields=("match", "player"),
                name="one_entry_in_play",
            ),
        ),
        migrations.AddField(
            model_name="result",
            name="entry",
            field=models.OneToOneField(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="result",
                to="tables.entry",
            ),
        ),
        migrations.AddField(
            model_name="result",
            name="match",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="results",
                to="tables.match",
            ),
        ),
        migrations.AddField(
            model_name="result",
            name="player",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="results",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddIndex(
            model_name="result",
            index=models.Index(condition=models.Q(("place", 1)), fields=["match"], name="winners"),
        ),
        migrations.AddConstraint(
            model_name="result",
            constraint=models.UniqueConstraint(
                condition=models.Q(("house", ""), _negated=True),
                fields=("match", "house"),
                name="one_line_a_house_player",
            ),
        ),
    ]
