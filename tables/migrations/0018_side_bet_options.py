from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0017_fill_match_format"),
    ]

    operations = [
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
    ]
