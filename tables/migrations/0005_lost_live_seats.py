import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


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
    ]
