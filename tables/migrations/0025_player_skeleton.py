from django.db import migrations

import tables.models.player


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0024_hints"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="skeleton",
            field=tables.models.player.SkeletonField(
                db_index=True, default="", editable=False, max_length=450
            ),
        ),
    ]
