from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0013_drop_what_was_copied"),
    ]

    operations = [
        migrations.AddField(
            model_name="entry",
            name="unrated",
            field=models.BooleanField(
                default=False, help_text="Begun as a guest, or before a restore."
            ),
        ),
    ]
