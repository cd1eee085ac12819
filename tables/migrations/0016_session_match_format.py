from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0015_shared_card_orders"),
    ]

    operations = [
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
    ]
