import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
        ("tables", "0007_drop_barred_players"),
    ]

    operations = [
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
    ]
