from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0023_drop_stored_guides"),
    ]

    operations = [
        migrations.AddField(
            model_name="session",
            name="hinted_revision",
            field=models.PositiveIntegerField(help_text="Of the latest hint.", null=True),
        ),
    ]
