import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import tables.models.player


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0004_index_a_players_own"),
    ]

    operations = [
        migrations.CreateModel(
            name="LostSeat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=150)),
                (
                    "was_removed",
                    models.BooleanField(help_text="By the organiser. Otherwise they were idle."),
                ),
            ],
        ),
        migrations.AddField(
            model_name="liveseat",
            name="pressed_at",
            field=models.DateTimeField(
                help_text="When they last showed they were there.", null=True
            ),
        ),
        migrations.AddField(
            model_name="livetable",
            name="free_seats",
            field=models.PositiveSmallIntegerField(default=0, help_text="A bot's counts as free."),
        ),
        migrations.AddField(
            model_name="livetable",
            name="played_at",
            field=models.DateTimeField(help_text="The last press by anybody still in.", null=True),
        ),
        migrations.AddIndex(
            model_name="livetable",
            index=models.Index(
                condition=models.Q(("closed_at", None), ("is_public", True)),
                fields=["free_seats", "-played_at"],
                name="listed_live_tables",
            ),
        ),
        migrations.AddField(
            model_name="lostseat",
            name="player",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="lostseat",
            name="table",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="lost_seats",
                to="tables.livetable",
            ),
        ),
        migrations.AddConstraint(
            model_name="lostseat",
            constraint=models.UniqueConstraint(fields=("table", "player"), name="seat_lost_once"),
        ),
        migrations.CreateModel(
            name="Mail",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("reset", "Links to reset the passwords at an address"),
                            ("new_address", "A notice to an account's old address"),
                        ],
                        max_length=16,
                    ),
                ),
                ("address", models.EmailField(max_length=254)),
                (
                    "origin",
                    models.CharField(
                        help_text="The site's address, for its links.", max_length=300
                    ),
                ),
                ("asked_at", models.DateTimeField(auto_now_add=True)),
            ],
        ),
        migrations.RemoveField(
            model_name="press",
            name="cookies",
        ),
        migrations.AddField(
            model_name="player",
            name="folded_nickname",
            field=models.CharField(blank=True, db_index=True, editable=False, max_length=450),
        ),
        migrations.AddField(
            model_name="player",
            name="is_deleted",
            field=models.BooleanField(default=False, help_text="A task is removing their rows."),
        ),
        migrations.AddField(
            model_name="player",
            name="nickname",
            field=models.CharField(
                blank=True, help_text="The latest of a guest's.", max_length=150
            ),
        ),
        migrations.AddField(
            model_name="press",
            name="logged_in",
            field=models.BigIntegerField(help_text="The player, if it logged one in.", null=True),
        ),
        migrations.AddField(
            model_name="press",
            name="notices",
            field=models.JSONField(default=list, help_text="The cookies that carry its messages."),
        ),
        migrations.AddIndex(
            model_name="player",
            index=models.Index(
                condition=models.Q(("is_deleted", True)), fields=["id"], name="players_deleted"
            ),
        ),
        migrations.AddField(
            model_name="mail",
            name="player",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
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
        migrations.AlterField(
            model_name="storedbook",
            name="record",
            field=models.JSONField(null=True),
        ),
        migrations.CreateModel(
            name="Calculation",
            fields=[
                ("key", models.CharField(max_length=80, primary_key=True, serialize=False)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("edge", "Edge"),
                            ("book", "Book"),
                            ("long-hands", "Long Hands"),
                            ("guide", "Guide"),
                        ],
                        max_length=10,
                    ),
                ),
                (
                    "question",
                    models.JSONField(default=dict, help_text="The rules, and any unseen cards."),
                ),
                ("asked_at", models.DateTimeField(auto_now_add=True)),
                (
                    "asked_by",
                    models.CharField(
                        blank=True, help_text="A network, while it waits.", max_length=64
                    ),
                ),
                ("steps_done", models.PositiveSmallIntegerField(default=0)),
                ("answer", models.JSONField(help_text="Null while it is owed.", null=True)),
            ],
            options={
                "indexes": [
                    models.Index(
                        condition=models.Q(("answer__isnull", True)),
                        fields=["asked_at"],
                        name="calculations_owed",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="CardOrder",
            fields=[
                (
                    "key",
                    models.CharField(
                        help_text="Hash of the cards.",
                        max_length=24,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("cards", models.JSONField()),
            ],
        ),
        migrations.AddField(
            model_name="matchseed",
            name="cards_gone",
            field=models.PositiveSmallIntegerField(default=0, help_text="Of that order, by then."),
        ),
        migrations.AddField(
            model_name="matchseed",
            name="order",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="seeds",
                to="tables.cardorder",
            ),
        ),
        migrations.AddField(
            model_name="shoe",
            name="shared_order",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="shoes",
                to="tables.cardorder",
            ),
        ),
        migrations.AddIndex(
            model_name="shoe",
            index=models.Index(
                condition=models.Q(("shared_order", None), _negated=True),
                fields=["shared_order"],
                name="shoes_by_order",
            ),
        ),
        migrations.AddField(
            model_name="session",
            name="hard_cells",
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name="session",
            name="match_format",
            field=models.CharField(blank=True, db_default="", default="", max_length=8),
        ),
        migrations.AddField(
            model_name="player",
            name="side_bets",
            field=models.CharField(
                blank=True,
                db_default="",
                default="",
                editable=False,
                help_text="Those turned on.",
                max_length=32,
            ),
        ),
        migrations.CreateModel(
            name="SiteKey",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("value", models.TextField()),
            ],
        ),
        migrations.AlterField(
            model_name="shoe",
            name="reason",
            field=models.CharField(
                choices=[
                    ("first", "Start of the session"),
                    ("cut", "The cut card came out"),
                    ("asked", "The player asked"),
                    ("match", "Each round of a match has its own"),
                    ("every", "The table shuffles after every round"),
                    ("few", "Too few cards were left for the seats"),
                    ("restored", "The site was restored from a backup"),
                ],
                max_length=8,
                verbose_name="why shuffled",
            ),
        ),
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
        migrations.AddField(
            model_name="session",
            name="hinted_revision",
            field=models.PositiveIntegerField(help_text="Of the latest hint.", null=True),
        ),
        migrations.AddField(
            model_name="player",
            name="skeleton",
            field=tables.models.player.SkeletonField(
                db_index=True, default="", editable=False, max_length=450
            ),
        ),
        migrations.RenameModel(
            old_name="Press",
            new_name="SentForm",
        ),
        migrations.AddField(
            model_name="liveseat",
            name="side_bets",
            field=models.JSONField(default=dict, help_text="Placed with that bet, by name."),
        ),
        migrations.AddField(
            model_name="casinopractice",
            name="sat_out",
            field=models.JSONField(
                default=list, help_text="Each has `round`, `unseen` and `bankroll`."
            ),
        ),
        migrations.AddField(
            model_name="livetable",
            name="spots",
            field=models.PositiveSmallIntegerField(
                default=1, help_text="Casino practice may deal two."
            ),
        ),
        migrations.AddField(
            model_name="player",
            name="ramps",
            field=models.JSONField(
                editable=False, help_text="By game, the latest first.", null=True
            ),
        ),
        migrations.AlterField(
            model_name="player",
            name="ramp",
            field=models.JSONField(editable=False, help_text="For every other game.", null=True),
        ),
        migrations.CreateModel(
            name="Simulation",
            fields=[
                ("key", models.CharField(max_length=80, primary_key=True, serialize=False)),
                ("game", models.JSONField()),
                (
                    "indices",
                    models.JSONField(default=list, help_text="Those that the player used."),
                ),
                ("tally", models.JSONField(help_text="Null until the first figures.", null=True)),
                ("rounds", models.PositiveBigIntegerField(default=0)),
                ("is_finished", models.BooleanField(default=False)),
                (
                    "wanted_at",
                    models.DateTimeField(help_text="When a page last showed it, roughly."),
                ),
                (
                    "asked_by",
                    models.CharField(
                        blank=True, help_text="A network, while it waits.", max_length=64
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(
                        condition=models.Q(("is_finished", False)),
                        fields=["wanted_at"],
                        name="simulations_owed",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Night",
            fields=[
                (
                    "match",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="night",
                        serialize=False,
                        to="tables.match",
                    ),
                ),
                (
                    "waited_for_start",
                    models.BooleanField(default=False, help_text="So will a repeat of it."),
                ),
                ("finishers", models.PositiveIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="Club",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=60)),
                (
                    "token",
                    models.CharField(
                        help_text="The link's secret part.", max_length=32, unique=True
                    ),
                ),
                ("code", models.CharField(max_length=8, unique=True)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("closed_at", models.DateTimeField(null=True)),
                (
                    "weekday",
                    models.PositiveSmallIntegerField(
                        choices=[
                            (0, "Monday"),
                            (1, "Tuesday"),
                            (2, "Wednesday"),
                            (3, "Thursday"),
                            (4, "Friday"),
                            (5, "Saturday"),
                            (6, "Sunday"),
                        ],
                        null=True,
                    ),
                ),
                (
                    "time",
                    models.TimeField(
                        help_text="Of the weekly night, by the zone's clocks.", null=True
                    ),
                ),
                ("zone", models.CharField(blank=True, max_length=64)),
                (
                    "next_night_at",
                    models.DateTimeField(
                        db_index=True,
                        help_text="Of the next weekly night that is still to be made.",
                        null=True,
                    ),
                ),
                (
                    "founder",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="clubs_made",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "live_table",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="tables.livetable",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="match",
            name="club",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="matches",
                to="tables.club",
            ),
        ),
        migrations.CreateModel(
            name="Member",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField(help_text="In order of joining, from 1.")),
                (
                    "name",
                    models.CharField(
                        blank=True, help_text="Empty once it is taken off.", max_length=150
                    ),
                ),
                ("folded_name", models.CharField(blank=True, max_length=450)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("active", "Active"),
                            ("left", "Left"),
                            ("removed", "Removed"),
                            ("merged", "Merged"),
                        ],
                        default="active",
                        max_length=8,
                    ),
                ),
                ("is_organiser", models.BooleanField(default=False)),
                ("joined_at", models.DateTimeField(auto_now_add=True)),
                (
                    "club",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="members",
                        to="tables.club",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="memberships",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Score",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "points",
                    models.FloatField(default=0, help_text="0 for a night left unfinished."),
                ),
                ("is_win", models.BooleanField(default=False)),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="scores",
                        to="tables.member",
                    ),
                ),
                (
                    "night",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="scores",
                        to="tables.night",
                    ),
                ),
                (
                    "result",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="score_in_club",
                        to="tables.result",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Season",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                (
                    "best_nights",
                    models.PositiveSmallIntegerField(help_text="Empty counts them all.", null=True),
                ),
                ("ended_at", models.DateTimeField(null=True)),
                (
                    "club",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seasons",
                        to="tables.club",
                    ),
                ),
            ],
            options={
                "get_latest_by": "number",
            },
        ),
        migrations.AddField(
            model_name="night",
            name="season",
            field=models.ForeignKey(
                help_text="Set with its points.",
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="nights",
                to="tables.season",
            ),
        ),
        migrations.AddConstraint(
            model_name="member",
            constraint=models.UniqueConstraint(
                fields=("club", "number"), name="member_numbers_differ"
            ),
        ),
        migrations.AddConstraint(
            model_name="member",
            constraint=models.UniqueConstraint(
                condition=models.Q(("status", "merged"), _negated=True),
                fields=("club", "player"),
                name="one_place_a_club",
            ),
        ),
        migrations.AddConstraint(
            model_name="member",
            constraint=models.UniqueConstraint(
                condition=models.Q(("name", ""), _negated=True),
                fields=("club", "folded_name"),
                name="member_names_differ",
            ),
        ),
        migrations.AddConstraint(
            model_name="score",
            constraint=models.UniqueConstraint(
                fields=("night", "member"), name="one_score_a_night"
            ),
        ),
        migrations.AddConstraint(
            model_name="season",
            constraint=models.UniqueConstraint(
                fields=("club", "number"), name="season_numbers_differ"
            ),
        ),
        migrations.AddConstraint(
            model_name="season",
            constraint=models.UniqueConstraint(
                condition=models.Q(("ended_at", None)),
                fields=("club",),
                name="one_season_at_a_time",
            ),
        ),
        migrations.AddField(
            model_name="entry",
            name="unrated",
            field=models.BooleanField(
                default=False, help_text="Begun as a guest, or before a restore."
            ),
        ),
    ]
